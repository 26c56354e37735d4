import { posix } from 'node:path';
import { type SimpleCommand, withoutSystemFolder } from './shell-line.ts';
import type { Subject } from './subject.ts';
import { fits, hole, mightFit } from './wildcard.ts';

const maxLeadingOptions = 16;

/** `rm *` is also a bare `rm`. */
function readingsOf(pattern: string): string[] {
  const tidy = pattern.trim().replace(/\s+/g, ' ');
  return tidy.endsWith(' *') ? [tidy, tidy.slice(0, -2)] : [tidy];
}

/** The command as it is, without its program's folder, and without leading options: `git -C x push`. */
function spellingsOf([program = '', ...args]: string[]): string[] {
  const tails = [args];
  const isOption = (index: number): boolean => args[index]?.startsWith('-') ?? false;
  for (let index = 0; index < maxLeadingOptions && (isOption(index) || isOption(index - 1)); index++) {
    if (index + 1 < args.length) tails.push(args.slice(index + 1));
  }
  return [program, posix.basename(program)].flatMap((name) => tails.map((tail) => [name, ...tail].join(' ')));
}

function exactSpellings({ assignments, words }: SimpleCommand): string[] {
  // A pattern for one folder must not cover a write that can climb out of it.
  if (words[0] === '>' && (words[1]?.includes(hole) || words[1]?.split('/').includes('..')))
    return [`> ${hole}`];
  const bare = words.map((word, index) => (index === 0 ? withoutSystemFolder(word) : word));
  return [words, bare].map((spelling) => [...assignments, ...spelling].join(' '));
}

export function commandSubject(command: SimpleCommand): Subject {
  const { words, typed, wrappers } = command;
  const certain = [...new Set([...exactSpellings(command), ...spellingsOf(words), ...spellingsOf(typed)])];
  // An expansion can also come to nothing, and then its word is gone.
  const possible = words.some((word) => word.includes(hole))
    ? [...new Set([...spellingsOf(words), ...spellingsOf(words.filter((word) => word !== hole))])]
    : [];
  const exact = [command, ...wrappers].flatMap(exactSpellings);
  const any = (test: typeof fits, pattern: string, texts: string[]): boolean =>
    readingsOf(pattern).some((reading) => texts.some((text) => test(reading, text)));
  return {
    caughtBy(pattern) {
      if (any(fits, pattern, certain)) return 'yes';
      return any(mightFit, pattern, possible) ? 'maybe' : 'no';
    },
    ...(!command.transparent && { coveredBy: (pattern) => any(fits, pattern, exact) }),
  };
}
