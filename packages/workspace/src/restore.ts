import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { createAgentGit, firstGitFiles, forcedName, settleIndex, splitGitFiles } from './agent-git.ts';
import { ownerOf } from './base.ts';
import type { Host } from './cache.ts';
import type { Loaded, LoadedChain } from './chain.ts';
import { Checkpointer } from './checkpoint.ts';
import { type Dependency, locateDependencies, type Source } from './dependencies.ts';
import { describeHistory } from './describe-history.ts';
import { createFolders, inspect } from './files.ts';
import { joinHeads } from './history.ts';
import { restoreIgnored } from './ignored-files.ts';
import { readIndexStamps } from './index-file.ts';
import { takeRoot } from './kept.ts';
import { largeTree } from './limits.ts';
import { compare, type Difference, type Entry, type Listing } from './listing.ts';
import { type BytePath, childOf, foldersAbove, locate, parentOf, toBytePath, toText } from './paths.ts';
import { prepareSpare, takeSpare } from './spare.ts';
import type { Spool } from './spool.ts';
import type { Known } from './stamps.ts';
import type { Tree } from './tree.ts';
import type { Verdicts } from './verdicts.ts';
import { checkOut, overwrite } from './working-copy.ts';

interface Restored {
  root: string;
  subdirectory: string;
  dependencies: Dependency[];
  history: string;
  findFiles(pattern: RegExp): string[];
  /** Built on first use, so that no start waits for it. */
  checkpointer(): Checkpointer;
  spare: AsyncDisposable | undefined;
  isLarge: boolean;
}

/** The index that git wrote as it checked out each repository. */
type Indexes = Map<BytePath, Buffer>;

/** Checks out the base commit of each repository, outermost first. */
async function checkOutAll(host: Host, repositories: Loaded[], root: string): Promise<Indexes> {
  const indexes: Indexes = new Map();
  for (const { path, cached } of repositories) {
    if (!cached) continue;
    // A nested `.git` is made last, because the snapshot may have no folder left to hold it.
    const index = path ? join(root, '../index') : join(root, '.git/index');
    createFolders(root, path);
    await checkOut(host, cached, join(root, toText(path)), { index });
    indexes.set(path, fs.readFileSync(index));
    if (path) fs.rmSync(index);
  }
  return indexes;
}

function stampsIn(indexes: Indexes, chain: LoadedChain, now: number): Map<BytePath, Known> {
  const known = new Map<BytePath, Known>();
  for (const [path, index] of indexes) {
    const stamps = readIndexStamps(index, chain.base.format, now);
    if (indexes.size === 1 && path === '') return stamps;
    for (const [name, file] of stamps) known.set(childOf(path, name), file);
  }
  return known;
}

/** Lets go of `build` once it has run, and so of the whole loaded chain. */
function lazily<T>(build: () => T): () => T {
  let state: { build: () => T } | { value: T } = { build };
  return () => {
    if ('build' in state) state = { value: state.build() };
    return state.value;
  };
}

/** Whether a file or a link stands where this folder would be. */
const isTaken = (folder: BytePath, files: Listing): boolean =>
  [...foldersAbove(folder), folder].some((path) => files.has(path));

/** A chain's last snapshot. */
interface Last {
  files: Listing;
  tree: Tree;
  /** For each repository, the saved files of its `.git`, and the lines of its index that were saved. */
  git: Listing[];
  forced: Array<Buffer | undefined>;
}

/** The files in a root, and how they came there. */
interface Placed extends Last {
  known(): Map<BytePath, Known>;
  verdicts: Verdicts;
  spare?: AsyncDisposable | undefined;
}

type Read = (entry: Entry) => Buffer;

const gitFilesAt = (chain: LoadedChain, index: number): Listing[] =>
  splitGitFiles(chain.gitFilesAt(index, firstGitFiles(chain.base)), chain.repositories.length);

function lastOf(chain: LoadedChain, read: Read): Last {
  const git = gitFilesAt(chain, chain.last);
  const forced = git.map((listing) => listing.get(forcedName)).map((entry) => entry && read(entry));
  return { ...chain.verifiedAt(chain.last), git, forced };
}

/** Writes a chain's last snapshot to `root`: git checks out the base commits, and the rest goes on top. */
async function writeRoot(
  host: Host,
  chain: LoadedChain,
  root: string,
  read: Read,
  repo?: string,
): Promise<Placed> {
  const { base, repositories } = chain;
  const createGit = (index: number, saved: Listing[]): Promise<void> => {
    const repository = repositories[index] as Loaded;
    const folder = join(root, toText(repository.path), '.git');
    return createAgentGit(folder, base.format, repository, saved[index] as Listing, read);
  };

  // Git cannot check out a commit that lacks some of its files.
  const whole = repositories.map((it) => (it.history?.hasGaps ? { ...it, cached: undefined } : it));
  const { head, joined } = joinHeads(whole);
  const cached = whole[0]?.cached;
  const spareKey = cached && cached.head.size >= largeTree && repo && resolve(repo);
  if (spareKey) await takeSpare(host, spareKey, root);
  fs.mkdirSync(root, { recursive: true });

  const checkedOut = checkOutAll(host, joined, root);
  const prepared = (async (): Promise<Last & { differences: Difference[] }> => {
    const last = lastOf(chain, read);
    await createGit(0, last.git);
    return { ...last, differences: compare(head, last.files) };
  })();
  // Both must have stopped writing before a failure of either is cleaned up.
  await Promise.allSettled([checkedOut, prepared]);
  const [indexes, { differences, ...last }] = await Promise.all([checkedOut, prepared]);
  const indexedAt = Date.now();
  await overwrite(chain, root, differences);

  const { files, git, forced } = last;
  const firstGit = gitFilesAt(chain, 0);
  const overwritten = Map.groupBy(differences, ({ path }) => ownerOf(repositories, path));
  for (const [index, repository] of repositories.entries()) {
    const { path } = repository;
    const top = join(root, toText(path));
    const checkedOutIndex = indexes.get(path);
    if (path) {
      // The agent may have removed a repository, or put something else in its place.
      if (isTaken(path, files) || (repository.cached?.head.size && !inspect(locate(root, path)))) continue;
      createFolders(root, path);
      await createGit(index, git);
      if (checkedOutIndex) fs.writeFileSync(join(top, '.git/index'), checkedOutIndex);
    }
    const isChanged = compare(firstGit[index] as Listing, git[index] as Listing).length > 0;
    await settleIndex(host, repository, top, {
      overwritten: (checkedOutIndex && overwritten.get(repository)) ?? [],
      hasMoved: isChanged || (repository.cached !== undefined && !checkedOutIndex),
      forced: forced[index],
    });
  }
  return {
    ...last,
    known: () => stampsIn(indexes, chain, indexedAt),
    verdicts: new Map(),
    spare: spareKey ? prepareSpare(host, cached, spareKey, root) : undefined,
  };
}

async function takeKept(chain: LoadedChain, root: string, read: Read, kept: string): Promise<Placed> {
  const { known, verdicts } = await takeRoot(kept, root);
  return { ...lastOf(chain, read), known: () => known, verdicts };
}

/** Puts a chain's last snapshot into `directory`. */
export async function restore(
  host: Host,
  spool: Spool,
  directory: string,
  { kept, ...source }: Source & { kept?: string | undefined },
): Promise<Restored> {
  const root = join(directory, 'root');
  const chain = await spool.read();
  const { base } = chain;
  const read = await chain.contentsOf([]);
  const { known, spare, ...last } = kept
    ? await takeKept(chain, root, read, kept)
    : await writeRoot(host, chain, root, read, source.repo);
  await using onFailure = new AsyncDisposableStack();
  onFailure.use(spare);
  const { files } = last;

  // The agent may have put a file or a link where the captured folder was.
  const subdirectory = isTaken(toBytePath(base.subdirectory), files) ? '' : base.subdirectory;
  const dependencies = locateDependencies(base, source, files);
  for (const folder of kept ? [] : [subdirectory, ...dependencies.map(({ target }) => parentOf(target))]) {
    createFolders(root, toBytePath(folder));
  }
  const paths = [...files.keys(), ...restoreIgnored(root, chain.gitFilesAt(0, new Map()), files, read)];
  onFailure.move();
  return {
    root,
    subdirectory,
    dependencies,
    history: describeHistory(base),
    findFiles: (pattern) => paths.map(toText).filter((path) => pattern.test(path)),
    checkpointer: lazily(
      () => new Checkpointer(host, chain, { root, directory, spool, ...last, known: known() }),
    ),
    spare,
    isLarge: files.size >= largeTree,
  };
}
