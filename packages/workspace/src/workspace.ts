import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { TerretError } from '@terret/protocol';
import { createAgentGit, firstGitFiles, settleIndex } from './agent-git.ts';
import type { Host } from './cache.ts';
import { type Chain, LoadedChain } from './chain.ts';
import { type Checkpoint, Checkpointer } from './checkpoint.ts';
import { type Dependency, locateDependencies } from './dependencies.ts';
import { createFolders } from './files.ts';
import { compare, hasContent } from './listing.ts';
import { foldersAbove, parentOf, toBytePath } from './paths.ts';
import { removeTree, removeTreeLater } from './remove.ts';
import { prepareSpare, takeSpare } from './spare.ts';
import { Spool } from './spool.ts';
import { checkOut, largeTree, overwrite, tryMove } from './working-copy.ts';

export interface OpenOptions {
  chain: Chain;
  /** Missing or empty. The workspace owns it, and removes it when disposed of. */
  directory: string;
  /** The folder that was captured, if it still exists. Only dependency folders come from it. */
  repo?: string | undefined;
}

/** A private copy of a chain's last snapshot. */
export interface Workspace extends AsyncDisposable {
  /** The agent's files and its `.git`. Nothing else in `directory` may be shown to the agent. */
  root: string;
  /** Where the captured folder lies below `root`, or ''. */
  subdirectory: string;
  dependencies: Dependency[];
  /** Makes the chain's next snapshot. Each one that has blobs must be added to the chain, in order. */
  checkpoint(): Promise<Checkpoint>;
  /** Which values occur in the files changed since the base, or their names, as of the last checkpoint. */
  findInChanges(values: string[]): Promise<string[]>;
}

async function findInChanges(spool: Spool, values: string[]): Promise<string[]> {
  if (values.length === 0) return [];
  const chain = await spool.read();
  const differences = compare(chain.filesAt(0), chain.filesAt(chain.last));
  const read = await chain.contentsOf(differences.map(({ after }) => after));
  const found = new Set<string>();
  for (const { path, after } of differences) {
    if (!hasContent(after)) continue;
    const bytes = read(after);
    for (const value of values)
      if (bytes.includes(value) || path.includes(toBytePath(value))) found.add(value);
  }
  return values.filter((value) => value !== '' && found.has(value));
}

async function restore(host: Host, options: OpenOptions, directory: string, spool: Spool) {
  const root = join(directory, 'root');
  const chain = await LoadedChain.read(host, options.chain);
  const { base } = chain;
  // Git cannot check out a commit that lacks some of its files.
  const cached = base.history?.hasGaps ? undefined : chain.cached;
  const { files, tree } = chain.verifiedAt(chain.last);
  const spareKey = cached && cached.head.size >= largeTree && options.repo && resolve(options.repo);
  if (spareKey) takeSpare(host, spareKey, root);
  if (cached) await checkOut(host, cached, root);
  const git = await createAgentGit(chain, join(root, '.git'));
  const differences = compare(cached?.head ?? new Map(), files);
  await overwrite(chain, root, differences);
  const hasMoved = cached !== chain.cached || compare(firstGitFiles(base), git).length > 0;
  await settleIndex(host, base, root, differences, hasMoved);

  // The agent may have put a file or a link where the captured folder was.
  const place = toBytePath(base.subdirectory);
  const subdirectory = [...foldersAbove(place), place].some((path) => files.has(path))
    ? ''
    : base.subdirectory;
  const dependencies = locateDependencies(base, options.repo, files);
  for (const folder of [subdirectory, ...dependencies.map(({ target }) => parentOf(target))]) {
    createFolders(root, toBytePath(folder));
  }
  const checkpointer = new Checkpointer(host, chain, { files, tree, git }, root, directory, spool);
  await checkpointer.begin();
  const spare = spareKey ? prepareSpare(host, cached, spareKey, root) : undefined;
  const isLarge = files.size >= largeTree;
  return { root, subdirectory, dependencies, checkpointer, spare, isLarge };
}

export async function open(host: Host, options: OpenOptions): Promise<Workspace> {
  fs.mkdirSync(options.directory, { recursive: true, mode: 0o700 });
  const directory = fs.realpathSync.native(options.directory);
  if (fs.readdirSync(directory).length > 0) {
    throw new TerretError(
      'invalid_config',
      `${directory} is not empty. Open a workspace in a new directory.`,
    );
  }
  const spool = new Spool(host, options.chain, directory);
  const { checkpointer, spare, isLarge, ...layout } = await restore(host, options, directory, spool).catch(
    async (error: unknown) => {
      await removeTree(directory);
      throw error;
    },
  );
  let closing: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    await spare?.[Symbol.asyncDispose]();
    if (isLarge) {
      const bin = host.cache.scratch().path;
      tryMove(layout.root, join(bin, 'root'));
      await removeTreeLater(bin);
    }
    await removeTree(directory);
  };

  let last: Promise<unknown> = Promise.resolve();
  const inTurn = async <T>(work: () => Promise<T>): Promise<T> => {
    if (closing) throw new TerretError('wrong_state', 'The workspace is closed. Open its chain again.');
    const result = last.then(work);
    last = Promise.allSettled([result]);
    return result;
  };
  return {
    ...layout,
    checkpoint: () => inTurn(() => checkpointer.next()),
    findInChanges: (values) => inTurn(() => findInChanges(spool, values)),
    async [Symbol.asyncDispose]() {
      closing ??= last.then(close);
      await closing;
    },
  };
}
