import {
  type CommandArgument,
  forEachChild,
  parse,
  type Redirect,
  type SyntaxNode,
  type WordPart,
} from 'unbash';
import { hole } from './wildcard.ts';
import { unwrap } from './wrappers.ts';

export interface SimpleCommand {
  /** Unquoted, with a hole for each expansion. A write to a file is the two words `>` and the file. */
  words: string[];
  /** The same words with their expansions as they were typed. */
  typed: string[];
  /** Variables set for this command alone. */
  assignments: string[];
  /** The `sudo`-like commands that it is the tail of. */
  wrappers: SimpleCommand[];
  /** It only runs other commands of the line. */
  transparent: boolean;
}

export interface ShellLine {
  commands: SimpleCommand[];
  /** Why `commands` may not be all that the line runs. */
  doubt?: string;
}

const maxLength = 1_000_000;
/** Of all the commands' words. A nested word counts once for each command that it is part of. */
const maxSize = 2 * maxLength;
const maxCommands = 2000;
const maxWrapping = 16;

function fill(part: WordPart): string {
  if (part.type === 'DoubleQuoted' || part.type === 'LocaleString') return part.parts.map(fill).join('');
  return part.type === 'Literal' || part.type === 'SingleQuoted' || part.type === 'AnsiCQuoted'
    ? part.value
    : hole;
}

function wordOf(word: CommandArgument): string {
  if (word.type === 'Word') return word.parts?.map(fill).join('') ?? word.value;
  return `${word.name}=${word.value.type === 'Word' ? wordOf(word.value) : hole}`;
}

/** Bash finds a system program in these, so naming one changes nothing. */
export const withoutSystemFolder = (program: string): string =>
  program.replace(/^(\/usr(\/local)?)?\/s?bin\/(?=[^/]+$)/, '');

function writtenFile({ operator, target }: Redirect): string | undefined {
  if (!target || !operator.includes('>')) return undefined;
  const file = wordOf(target);
  if (operator === '>&' && /^(\d+-?|-)$/.test(file)) return undefined;
  return /^\/dev\/(null|stdout|stderr)$/.test(file) ? undefined : file;
}

/** Lists every simple command that a line of Bash can run, whichever branches it takes. */
export function readShellLine(source: string): ShellLine {
  if (source.length > maxLength) return { commands: [], doubt: `it is over ${maxLength} characters long` };
  const line: ShellLine = { commands: [] };
  let size = 0;
  const doubt = (why: string): void => {
    line.doubt ??= why;
  };

  function add(words: string[], depth: number, rest: Partial<SimpleCommand> = {}): void {
    for (const word of rest.typed ?? words) size += word.length + 1;
    if (size > maxSize || line.commands.length >= maxCommands || depth > maxWrapping) throw new RangeError();
    const [program = ''] = words;
    const { commands = [], script, transparent = false, hidden } = unwrap(words);
    const command: SimpleCommand = {
      words,
      typed: words,
      assignments: [],
      wrappers: [],
      transparent,
      ...rest,
    };
    // A program that only has a wrapper's name, or has its variables changed, can do anything.
    if (withoutSystemFolder(program).includes('/') || command.assignments.length > 0)
      command.transparent = false;
    line.commands.push(command);
    if (program.includes(hole)) doubt('the name of a program is known only when it runs');
    if (hidden || script?.includes(hole)) doubt('it runs a command that its text does not show');
    const wrappers = /(^|\/)find$/.test(program) ? [] : [...command.wrappers, command];
    for (const inner of commands) add(inner, depth + 1, { wrappers });
    if (script !== undefined) visit(parse(script), depth + 1);
  }

  function visit(node: SyntaxNode, depth: number): void {
    if (node.type === 'Script' && node.errors?.length) doubt('it is not valid Bash');
    if ('script' in node && !node.script) doubt('it is nested too deeply');
    if (node.type === 'Command') {
      const words = node.name ? [node.name, ...node.args] : [];
      const assignments = node.prefix.filter((item) => item.type === 'Assignment').map(wordOf);
      const typed = words.map((word) => (word.type === 'Word' ? word.value : word.text));
      if (words.length + assignments.length > 0) add(words.map(wordOf), depth, { typed, assignments });
    }
    const file = node.type === 'Redirect' ? writtenFile(node) : undefined;
    if (file !== undefined) add(['>', file], depth);
    forEachChild(node, (child) => visit(child, depth));
  }

  // Bash drops a NUL or stops at it, depending on how the line reaches it.
  if (source.includes('\0')) doubt('it has a NUL character');
  try {
    visit(parse(source), 0);
  } catch (error) {
    // Either a limit above, or the stack's.
    if (!(error instanceof RangeError)) throw error;
    doubt('it is too large, or nested too deeply');
  }
  return line;
}
