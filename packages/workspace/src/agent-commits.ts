import { join } from 'node:path';
import { TerretError } from '@terret/protocol';
import { createAgentGit, firstGitFiles, splitGitFiles } from './agent-git.ts';
import { ownerOf } from './base.ts';
import type { Host } from './cache.ts';
import type { Loaded, LoadedChain } from './chain.ts';
import { printable } from './commit-message.ts';
import type { Contents } from './edits.ts';
import { anyExit, borrowObjects, type Git, lineOf, privateGit, readObjects } from './git.ts';
import { maxKeptCommits, maxLayerBytes } from './limits.ts';
import { compare, type Entry, type Listing, type Mode, modes } from './listing.ts';
import { type BytePath, isSafePath, splitNul } from './paths.ts';

export interface AgentCommit {
  message: string;
  /** Git's variables for its author. */
  author: Record<string, string>;
  /** Against its first parent. */
  changes: Array<[BytePath, Entry | undefined]>;
}

/** The saved files of the root's `.git`, at a snapshot. */
const rootGitFiles = (chain: LoadedChain, index: number): Listing =>
  splitGitFiles(chain.gitFilesAt(index, firstGitFiles(chain.base)), chain.repositories.length)[0] as Listing;

/** Writes the root's `.git` as of a snapshot, with a config of this package's, so that git may read it. */
export async function openAgentGit(
  host: Host,
  chain: LoadedChain,
  index: number,
  directory: string,
): Promise<Git> {
  const root = chain.repositories[0] as Loaded;
  const [files, read] = [rootGitFiles(chain, index), await chain.contentsOf([])];
  await createAgentGit(directory, chain.base.format, { ...root, cached: undefined }, files, read);
  const lenders = (root.cached?.packs ?? []).map((folder) => join(folder, 'objects'));
  borrowObjects(directory, lenders);
  return privateGit(host.environment, directory);
}

const commitFields = '%H %P%x00%an%x00%ae%x00%ad%x00%B%x00';

const cannotKeep = (why: string): TerretError =>
  new TerretError('wrong_state', `The agent's commits cannot be kept: ${why}. Apply them as one commit.`);

async function readChanges(
  git: Git,
  chain: LoadedChain,
  id: string,
  parent: string,
): Promise<AgentCommit['changes']> {
  const sides = parent ? [parent, id] : ['--root', id];
  const { code, stdout } = await git(['diff-tree', '-r', '-z', '--no-commit-id', ...sides, '--'], anyExit);
  if (code) throw cannotKeep('git cannot read one of them');
  const fields = splitNul(stdout);
  const changes: AgentCommit['changes'] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [before, mode, , blob] = (fields[at] as string).slice(1).split(' ');
    const path = fields[at + 1] as BytePath;
    if (!isSafePath(path)) throw cannotKeep('one has a path that is not allowed');
    if ([before, mode].includes(modes.submodule) || ownerOf(chain.repositories, path).path) continue;
    changes.push([path, mode === '000000' ? undefined : { mode: mode as Mode, id: blob as string }]);
  }
  return changes;
}

async function readContents(git: Git, commits: AgentCommit[]): Promise<Contents> {
  const ids = [...new Set(commits.flatMap(({ changes }) => changes.flatMap(([, entry]) => entry?.id ?? [])))];
  const sizes = lineOf(await git(['cat-file', '--batch-check=%(objectsize)'], { input: ids.join('\n') }));
  const total = sizes.split('\n').reduce((sum, size) => sum + Number(size), 0);
  if (Number.isNaN(total)) throw cannotKeep('one has a file that was not saved');
  if (total > maxLayerBytes) throw cannotKeep('they hold over 1 GB');
  return readObjects(git, ids);
}

/**
 * The commits that the agent's HEAD gained between two snapshots, oldest first, along first parents.
 * Throws `wrong_state` if they cannot all be read.
 */
export async function readAgentCommits(
  host: Host,
  chain: LoadedChain,
  { from, to, withContents }: { from: number; to: number; withContents: boolean },
): Promise<{ commits: AgentCommit[]; contents: Contents }> {
  if (compare(rootGitFiles(chain, from), rootGitFiles(chain, to)).length === 0)
    return { commits: [], contents: new Map() };
  await using scratch = host.cache.scratch();
  const earlier = await openAgentGit(host, chain, from, join(scratch.path, 'from'));
  const git = await openAgentGit(host, chain, to, join(scratch.path, 'to'));
  const known = lineOf(await earlier(['rev-list', '--no-walk', '--ignore-missing', '--all'], anyExit));
  const listed = await git(
    [
      ...['rev-list', '--ignore-missing', '--first-parent', '--reverse', `--max-count=${maxKeptCommits + 1}`],
      ...['--no-commit-header', '--date=raw', `--format=${commitFields}`, 'HEAD', '--stdin'],
    ],
    { input: known.replace(/^(?=\w)/gm, '^'), ...anyExit },
  );
  const fields = listed.stdout.toString().split('\0');
  if (listed.code) throw cannotKeep('git cannot read its repository');
  if (fields.length > 5 * maxKeptCommits + 1) throw cannotKeep(`there are over ${maxKeptCommits}`);

  const commits: AgentCommit[] = [];
  for (let at = 0; at + 5 < fields.length; at += 5) {
    const [ids = '', name = '', email = '', date = '', message = ''] = fields
      .slice(at, at + 5)
      .map(printable);
    const [id = '', parent = ''] = ids.split(' ');
    const isWhole = /[\p{L}\d]/u.test(name) && /^\d{1,10} [+-]\d{4}$/.test(date);
    commits.push({
      message,
      author: isWhole ? { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: `@${date}` } : {},
      changes: await readChanges(git, chain, id, parent),
    });
  }
  return { commits, contents: withContents ? await readContents(git, commits) : new Map() };
}
