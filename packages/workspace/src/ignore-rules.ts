import fs from 'node:fs';
import { join } from 'node:path';
import type { Host } from './cache.ts';
import { createRepository, mayBeAbsent, privateGit } from './git.ts';
import { type BytePath, childOf, joinNul, locate, splitNul } from './paths.ts';

/** The `.gitignore` files that govern a folder, innermost first. A new object means new rules. */
export interface Rules {
  folder: BytePath;
  text: Buffer;
  outer: Rules | undefined;
}

export interface Question {
  path: BytePath;
  isFolder: boolean;
  rules: Rules | undefined;
}

/** Answers with the paths that are not to be saved. */
export type FindIgnored = (questions: Question[]) => Promise<Set<BytePath>>;

const timeLimit = 60_000;

/**
 * Git decides what is ignored, but never looks at the workspace, where a `.gitignore` could be a
 * pipe and a folder could be a repository. It gets a private outline with copies of the rules.
 */
export function gitIgnores(host: Host, directory: string, exclude: string): FindIgnored {
  const outline = join(directory, 'outline');
  const repository = join(directory, 'outline.git');
  return async (questions) => {
    if (!fs.existsSync(repository)) {
      createRepository(repository, 'sha1');
      fs.writeFileSync(join(repository, 'info/exclude'), exclude);
    }
    fs.rmSync(outline, { recursive: true, force: true });
    fs.mkdirSync(outline);
    const copied = new Set<Rules>();
    for (const question of questions) {
      if (question.isFolder) fs.mkdirSync(locate(outline, question.path), { recursive: true });
      for (let rules = question.rules; rules && !copied.has(rules); rules = rules.outer) {
        copied.add(rules);
        fs.mkdirSync(locate(outline, rules.folder), { recursive: true });
        fs.writeFileSync(locate(outline, childOf(rules.folder, '.gitignore')), rules.text);
      }
    }
    const git = privateGit(host.environment, repository, outline);
    const { stdout } = await git(['check-ignore', '--no-index', '-z', '--stdin'], {
      // The prefix keeps a name that starts with a colon from being read as pathspec magic.
      input: joinNul(questions.map(({ path }) => `./${path}`)),
      variables: { GIT_FLUSH: '0' },
      signal: AbortSignal.timeout(timeLimit),
      ...mayBeAbsent,
    });
    return new Set(splitNul(stdout).map((path) => path.slice(2)));
  };
}
