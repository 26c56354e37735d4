import type { Writable } from 'node:stream';
import type { FileChange } from '@terret/protocol';
import type { Host } from './cache.ts';
import { type Chain, LoadedChain } from './chain.ts';
import { writeTrees } from './diff-trees.ts';
import { privateGit } from './git.ts';
import { compare, toFileChange } from './listing.ts';
import { type BytePath, toText } from './paths.ts';

export interface DiffOptions {
  chain: Chain;
  /** An index in the chain. Default: the base. */
  from?: number | undefined;
  /** An index in the chain. Default: the last snapshot. */
  to?: number | undefined;
  /**
   * Takes the patch as it is made, and is then ended. Use it for changes that may be too large for memory.
   * The result's `patch` is then empty.
   */
  output?: Writable | undefined;
}

export interface Diff {
  /** In the form that `git apply` takes, binary files included. */
  patch: Uint8Array;
  /** With counts of lines, which are 0 for a binary file. A renamed file is here as deleted, and as added. */
  files: Array<FileChange & Counts>;
  /** The pairs in `files` that the patch shows as renames, with the lines that changed on the way. */
  renames: Array<{ from: string; to: string } & Counts>;
}

type Counts = { added: number; removed: number };

/** Reads `--numstat -z`. A rename has no path on its line, and its two paths follow. */
function readCounts(output: string): { counts: Map<BytePath, Counts>; renames: Diff['renames'] } {
  const counts = new Map<BytePath, Counts>();
  const renames: Diff['renames'] = [];
  const fields = output.split('\0').filter(Boolean).values();
  const next = (): string => toText(fields.next().value ?? '');
  for (const line of fields) {
    const [added, removed, ...path] = line.split('\t');
    const count = { added: Number(added) || 0, removed: Number(removed) || 0 };
    if (path.join('\t')) counts.set(path.join('\t'), count);
    else renames.push({ from: next(), to: next(), ...count });
  }
  return { counts, renames };
}

export type DiffSize = { files: number } & Counts;

/** What `git diff --shortstat` would say. Unlike `diff`, it hashes no tree of the whole workspace. */
export async function measure(
  host: Host,
  options: { chain: Chain; maxBytes: number },
): Promise<DiffSize | undefined> {
  const chain = await LoadedChain.read(host, options.chain);
  const differences = compare(chain.filesAt(chain.baseIndex), chain.filesAt(chain.last));
  await using scratch = host.cache.scratch();
  const trees = await writeTrees(host, scratch.path, { chain, differences }, options.maxBytes);
  if (!trees) return undefined;
  const git = privateGit(host.environment, scratch.path);
  const { stdout } = await git(['diff-tree', '-r', '-z', '--numstat', '--find-renames', ...trees]);
  const { counts, renames } = readCounts(stdout.toString('latin1'));
  const all = [...counts.values(), ...renames];
  const sum = (key: keyof Counts): number => all.reduce((total, file) => total + file[key], 0);
  return { files: all.length, added: sum('added'), removed: sum('removed') };
}

export async function diff(host: Host, options: DiffOptions): Promise<Diff> {
  const chain = await LoadedChain.read(host, options.chain);
  const { from = chain.baseIndex, to = chain.last, output } = options;
  const differences = compare(chain.verifiedAt(from).files, chain.verifiedAt(to).files);
  if (differences.length === 0) {
    output?.end();
    return { patch: new Uint8Array(), files: [], renames: [] };
  }

  await using scratch = host.cache.scratch();
  const trees = (await writeTrees(host, scratch.path, { chain, differences })) as string[];
  const git = privateGit(host.environment, scratch.path);
  const stat = ['diff-tree', '-r', '-z', '--numstat'];
  const patch = ['--patch', '--binary'];
  const { stdout } = await git([...stat, '--find-renames', ...(output ? [] : patch), ...trees]);
  const end = output ? stdout.length : stdout.indexOf('\0\0');
  const shown = readCounts(stdout.toString('latin1', 0, end));
  const { renames } = shown;
  const { counts } =
    renames.length > 0 ? readCounts((await git([...stat, ...trees])).stdout.toString('latin1')) : shown;
  const files = differences.map((it) => ({
    ...toFileChange(it),
    added: 0,
    removed: 0,
    ...counts.get(it.path),
  }));
  if (output) await git(['diff-tree', '-r', '--find-renames', ...patch, ...trees], { output });
  return { patch: stdout.subarray(end + 2), files, renames };
}
