import fs from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import type { FileChange } from '@terret/protocol';
import type { Host } from './cache.ts';
import { type Chain, LoadedChain } from './chain.ts';
import { pacer, transferCost } from './files.ts';
import { createRepository, privateGit } from './git.ts';
import { compare, hasContent, toFileChange } from './listing.ts';
import { objectHeader } from './objects.ts';
import { Tree } from './tree.ts';

export interface DiffOptions {
  chain: Chain;
  /** An index in the chain. Default: the base. */
  from?: number | undefined;
  /** An index in the chain. Default: the last snapshot. */
  to?: number | undefined;
}

export interface Diff {
  /** In the form that `git apply` takes, binary files included. */
  patch: Uint8Array;
  /** With counts of lines, which are 0 for a binary file. */
  files: Array<FileChange & { added: number; removed: number }>;
}

export async function diff(host: Host, options: DiffOptions): Promise<Diff> {
  const chain = await LoadedChain.read(host, options.chain);
  const { from = 0, to = chain.last } = options;
  const differences = compare(chain.verifiedAt(from).files, chain.verifiedAt(to).files);
  if (differences.length === 0) return { patch: new Uint8Array(), files: [] };

  // Git compares two trees of only the changed files, in an empty repository where no attribute applies.
  await using scratch = host.cache.scratch();
  createRepository(scratch.path, chain.base.format);
  const store = (type: 'blob' | 'tree', id: string, bytes: Buffer): void => {
    const folder = join(scratch.path, 'objects', id.slice(0, 2));
    fs.mkdirSync(folder, { recursive: true });
    const object = Buffer.concat([objectHeader(type, bytes.length), bytes]);
    fs.writeFileSync(join(folder, id.slice(2)), deflateSync(object, { level: 0 }));
  };
  const entries = differences.flatMap(({ before, after }) => [before, after]).filter(hasContent);
  const read = await chain.contentsOf(entries);
  const pause = pacer();
  for (const entry of entries) {
    const bytes = read(entry);
    store('blob', entry.id, bytes);
    await pause(transferCost(bytes));
  }
  const trees = (['before', 'after'] as const).map((side) => {
    const tree = new Tree(chain.base.format, []);
    tree.update(differences.map((difference) => ({ ...difference, after: difference[side] })));
    return tree.id((id, bytes) => store('tree', id, bytes));
  });
  const git = privateGit(host.environment, scratch.path);
  const { stdout } = await git(['diff-tree', '-r', '-z', '--numstat', '--patch', '--binary', ...trees]);

  const end = stdout.indexOf('\0\0');
  const counts = new Map<string, { added: number; removed: number }>();
  for (const line of stdout.toString('latin1', 0, end).split('\0')) {
    const [added, removed, ...path] = line.split('\t');
    counts.set(path.join('\t'), { added: Number(added) || 0, removed: Number(removed) || 0 });
  }
  const files = differences.map((it) => ({
    ...toFileChange(it),
    added: 0,
    removed: 0,
    ...counts.get(it.path),
  }));
  return { patch: stdout.subarray(end + 2), files };
}
