import fs from 'node:fs';
import { join } from 'node:path';
import type { Host } from './cache.ts';
import { inSlices, pacer } from './files.ts';
import { createRepository, mayBeAbsent, privateGit } from './git.ts';
import { type BytePath, below, childOf, joinNul, locate, splitNul } from './paths.ts';
import { removeTree } from './remove.ts';

/** The `.gitignore` files that govern a folder, innermost first. A new object means new rules. */
export interface Rules {
  folder: BytePath;
  text: Buffer;
  /** Absent from the outermost, which holds a repository's rules from outside its tree. */
  outer: Rules | undefined;
}

export interface Question {
  path: BytePath;
  isFolder: boolean;
  rules: Rules;
}

/** Answers with the paths that are not to be saved. */
export type FindIgnored = (questions: Question[]) => Promise<Set<BytePath>>;

const timeLimit = 60_000;
/** With more patterns than this in one file, git is asked about every path. */
const maxClues = 2000;

const outermost = (rules: Rules): Rules => (rules.outer ? outermost(rules.outer) : rules);

const clues = new WeakMap<Rules, RegExp>();

/**
 * Matches every path that one of these patterns could, and few others. A pattern can only match a path
 * that holds each of its plain runs of characters, such as ".log" for `*.log`.
 */
function cluesIn({ text }: Rules): RegExp {
  const runs = text
    .toString('latin1')
    .split('\n')
    .filter((line) => !/^([#!]| *\r?$)/.test(line))
    .map((line) => line.split(/[[\\\0]/, 1)[0]?.match(/[\w.-]{1,40}/g) ?? [])
    .map((found) => found.reduce((longest, run) => (run.length > longest.length ? run : longest), ''));
  if (runs.length > maxClues) return /^/;
  return new RegExp(['(?!)', ...runs.map((run) => run.replaceAll('.', '\\.'))].join('|'));
}

/** Most new files are plainly not ignored, and to tell so spares their checkpoint a process. */
function mayBeIgnored(question: Question): boolean {
  for (let rules: Rules | undefined = question.rules; rules; rules = rules.outer) {
    const pattern = clues.get(rules) ?? cluesIn(rules);
    clues.set(rules, pattern);
    if (pattern.test(question.path)) return true;
  }
  return false;
}

/**
 * Git decides what is ignored, but never looks at the workspace, where a `.gitignore` could be a
 * pipe and a folder could be a repository. It gets a private outline with copies of the rules.
 */
export function gitIgnores(host: Host, directory: string): FindIgnored {
  const outline = join(directory, 'outline');
  const repository = join(directory, 'outline.git');
  const git = privateGit(host.environment, repository, outline);

  async function ask(top: Rules, questions: Question[]): Promise<BytePath[]> {
    if (!fs.existsSync(repository)) createRepository(repository, 'sha1');
    fs.writeFileSync(join(repository, 'info/exclude'), top.text);
    await removeTree(outline);
    fs.mkdirSync(outline);
    const place = (path: BytePath): string | Buffer => locate(outline, below(top.folder, path));
    const copied = new Set([top]);
    const pause = pacer();
    for (const question of questions) {
      if (question.isFolder) {
        fs.mkdirSync(place(question.path), { recursive: true });
        await pause(15);
      }
      for (let rules: Rules | undefined = question.rules; rules && !copied.has(rules); rules = rules.outer) {
        copied.add(rules);
        fs.mkdirSync(place(rules.folder), { recursive: true });
        fs.writeFileSync(place(childOf(rules.folder, '.gitignore')), rules.text);
      }
    }
    async function* input(): AsyncGenerator<Buffer> {
      // The prefix keeps a name that starts with a colon from being read as pathspec magic.
      for await (const some of inSlices(questions))
        yield joinNul(some.map(({ path }) => `./${below(top.folder, path)}`));
    }
    const { stdout } = await git(['check-ignore', '--no-index', '-z', '--stdin'], {
      input: input(),
      variables: { GIT_FLUSH: '0' },
      signal: AbortSignal.timeout(timeLimit),
      ...mayBeAbsent,
    });
    return splitNul(stdout).map((path) => childOf(top.folder, path.slice(2)));
  }

  return async (questions) => {
    const ignored = new Set<BytePath>();
    const doubtful: Question[] = [];
    for await (const some of inSlices(questions)) doubtful.push(...some.filter(mayBeIgnored));
    for (const [top, group] of Map.groupBy(doubtful, ({ rules }) => outermost(rules))) {
      for (const path of await ask(top, group)) ignored.add(path);
    }
    return ignored;
  };
}
