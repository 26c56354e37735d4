import { posix } from 'node:path';
import { parseArgs } from 'node:util';
import { hole } from './wildcard.ts';

/** What a program is told to run. */
export interface Wrapped {
  /** Commands, as their words. */
  commands?: string[][];
  /** Shell source. */
  script?: string;
  /** The wrapper gives no power of its own, so allowing what it runs is enough. */
  transparent?: boolean;
  /** It runs something that its words do not show. */
  hidden?: boolean;
}

interface Syntax {
  /** Its options without a value, and with one. Any other option hides where the command starts. */
  flags?: string;
  valued?: string;
  /** How many words come between its options and the command. */
  operands?: number;
  transparent?: boolean;
}

const prefixes = new Map<string, Syntax>(
  Object.entries({
    builtin: { transparent: true },
    busybox: {},
    chroot: { valued: 'userspec groups', operands: 1 },
    command: { flags: 'p v V', transparent: true },
    doas: { flags: 'n', valued: 'u' },
    env: { flags: 'i 0 v ignore-environment null', valued: 'u C unset chdir' },
    exec: { flags: 'c l', valued: 'a', transparent: true },
    flock: { flags: 's x n o u', valued: 'w E', operands: 1 },
    ionice: { flags: 't', valued: 'c n', transparent: true },
    nice: { valued: 'n adjustment', transparent: true },
    nohup: { transparent: true },
    setsid: { flags: 'c f w fork wait', transparent: true },
    stdbuf: { valued: 'i o e input output error', transparent: true },
    sudo: { flags: 'A b E H k n P S preserve-env non-interactive', valued: 'u g D p user group chdir' },
    time: { flags: 'p v a', valued: 'f o format output' },
    timeout: {
      flags: 'v foreground preserve-status',
      valued: 'k s kill-after signal',
      operands: 1,
      transparent: true,
    },
    watch: { flags: 'd e g t', valued: 'n interval' },
    xargs: { flags: '0 r t x null no-run-if-empty', valued: 'a d E I L n P s delimiter max-args max-procs' },
  }),
);
const shells = new Set(['sh', 'bash', 'dash', 'ash', 'ksh', 'zsh']);
const unreadable = new Set(['su', 'runuser', 'script', 'parallel', 'fish', 'csh', 'tcsh']);
const maxOptionWords = 64;
const hidden: Wrapped = { hidden: true };

function afterPrefix(program: string, args: string[], syntax: Syntax): Wrapped {
  const valued = syntax.valued?.split(' ') ?? [];
  const known = [...valued, ...(syntax.flags?.split(' ') ?? []), 'help', 'version'];
  const { tokens } = parseArgs({
    args: args.slice(0, maxOptionWords),
    options: Object.fromEntries(valued.map((name) => [name, { type: 'string' as const }])),
    strict: false,
    tokens: true,
  });
  const first = tokens.find((token) => token.kind === 'positional')?.index ?? maxOptionWords;
  const options = tokens.filter((token) => token.kind === 'option').filter(({ index }) => index < first);
  if (options.some(({ name }) => !known.includes(name))) return hidden;
  if (program === 'command' && options.some(({ name }) => name !== 'p')) return {};

  let words = args.slice(first + (syntax.operands ?? 0));
  if (['env', 'sudo'].includes(program)) {
    const start = words.findIndex((word) => !/^\w+=/.test(word));
    words = start < 0 ? [] : words.slice(start);
  }
  if (words.length === 0) return {};
  if (words[0]?.startsWith('-')) return hidden;
  if (program === 'watch') return { script: words.join(' ') };
  if (program === 'xargs') {
    const marker = options.findLast(({ name }) => name === 'I')?.value;
    words = marker ? words.map((word) => word.replaceAll(marker, hole)) : [...words, hole];
  }
  return { commands: [words], transparent: syntax.transparent ?? false };
}

/** A script in a file is a program like any other. One that comes from a pipe is part of the line. */
const isPiped = (file = '-'): boolean => file === '-' || file === hole || /^\/(dev|proc)\//.test(file);

function inShell(args: string[]): Wrapped {
  let letters = '';
  let index = 0;
  for (let word = args[0]; word && /^[-+]./.test(word); word = args[++index]) {
    if (word.includes(hole) || ['--rcfile', '--init-file'].includes(word)) return hidden;
    if (['--version', '--help'].includes(word)) return {};
    if (word.startsWith('--')) continue;
    letters += word;
    index += word.match(/o/gi)?.length ?? 0;
  }
  const operand = args[index];
  if (letters.includes('c')) return operand === undefined ? hidden : { script: operand, transparent: true };
  return letters.includes('s') || isPiped(operand) ? hidden : {};
}

function inFind(args: string[]): Wrapped {
  const commands: string[][] = [];
  let open: string[] | undefined;
  for (const word of args) {
    if (word === ';' || (word === '+' && open?.at(-1) === hole)) open = undefined;
    else if (open) open.push(word.replaceAll('{}', hole));
    else if (/^-(exec|ok)(dir)?$/.test(word)) {
      open = [];
      commands.push(open);
    }
  }
  return { commands };
}

export function unwrap([path = '', ...args]: string[]): Wrapped {
  const program = posix.basename(path);
  const syntax = prefixes.get(program);
  if (syntax) return afterPrefix(program, args, syntax);
  if (shells.has(program)) return inShell(args);
  if (program === 'find') return inFind(args);
  const operands = args[0] === '--' ? args.slice(1) : args;
  if (program === 'eval') return { script: operands.join(' '), transparent: true };
  if (program === 'trap') return { script: operands[0] ?? '' };
  if (program === 'source' || program === '.') return isPiped(operands[0]) ? hidden : {};
  return unreadable.has(program) ? hidden : {};
}
