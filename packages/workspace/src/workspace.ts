import fs from 'node:fs';
import { join } from 'node:path';
import { baseIndexOf, TerretError } from '@terret/protocol';
import type { Host } from './cache.ts';
import type { Chain } from './chain.ts';
import type { Checkpoint } from './checkpoint.ts';
import type { Dependency } from './dependencies.ts';
import { toBytePath, toText } from './paths.ts';
import { removeTree, removeTreeLater } from './remove.ts';
import { restore } from './restore.ts';
import { Spool } from './spool.ts';
import { tryMove } from './working-copy.ts';

export interface OpenOptions {
  chain: Chain;
  /** Missing or empty. The workspace owns it, and removes it when disposed of. */
  directory: string;
  /** The folder that was captured, if it still exists. Only dependency folders come from it. */
  repo?: string | undefined;
  /** As given to `capture`. Without it, only `node_modules` and `.venv` folders are handed over. */
  dependencies?: string[] | undefined;
  /**
   * A folder that `keep` filled, on the same file system. Its files are moved in, and none are restored.
   * They may have changed since: a checkpoint with no blobs shows that they are the last snapshot's.
   */
  kept?: string | undefined;
}

/** A private copy of a chain's last snapshot. */
export interface Workspace extends AsyncDisposable {
  /** The agent's files and its `.git`. Nothing else in `directory` may be shown to the agent. */
  root: string;
  /** Where the captured folder lies below `root`, or ''. */
  subdirectory: string;
  dependencies: Dependency[];
  /** Sentences that tell a model what its git has and lacks. They are the same for a whole chain. */
  history: string;
  /** The paths that match, among the files that the workspace was opened with. */
  findFiles(pattern: RegExp): string[];
  /** A regular file as the chain's base has it, whatever the agent has done since. `path` is from `root`. */
  readBase(path: string): Promise<Uint8Array | undefined>;
  /** The paths that match, in order, among the files that `readBase` can read. */
  findBase(pattern: RegExp): Promise<string[]>;
  /** Makes the chain's next snapshot. Each one that has blobs must be added to the chain, in order. */
  checkpoint(): Promise<Checkpoint>;
  /** Which values occur in the files changed since the base, or their names, as of the last checkpoint. */
  findInChanges(values: string[]): Promise<string[]>;
  /** Moves `root`, with its ignored files, into a folder that a later `open` can take as `kept`. Dispose next. */
  keep(folder: string): Promise<void>;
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
  const { checkpointer, spare, isLarge, ...layout } = await restore(host, spool, directory, options).catch(
    async (error: unknown) => {
      await removeTree(directory);
      throw error;
    },
  );
  let closing: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    await spare?.[Symbol.asyncDispose]();
    if (isLarge && fs.existsSync(layout.root)) {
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
    async readBase(path) {
      const chain = await spool.read();
      const entry = chain.filesAt(baseIndexOf(chain.snapshots)).get(toBytePath(path));
      return entry?.mode.startsWith('100') ? (await chain.contentsOf([entry]))(entry) : undefined;
    },
    async findBase(pattern) {
      const chain = await spool.read();
      const files = [...chain.filesAt(chain.baseIndex)].filter(([, { mode }]) => mode.startsWith('100'));
      return files
        .map(([path]) => toText(path))
        .filter((path) => pattern.test(path))
        .sort();
    },
    checkpoint: () => inTurn(() => checkpointer().next()),
    findInChanges: (values) => inTurn(() => checkpointer().changed.find(values)),
    keep: (folder) => inTurn(() => checkpointer().keep(folder)),
    async [Symbol.asyncDispose]() {
      closing ??= last.then(close);
      await closing;
    },
  };
}
