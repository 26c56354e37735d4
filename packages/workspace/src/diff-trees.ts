import { join } from 'node:path';
import type { Host } from './cache.ts';
import type { LoadedChain } from './chain.ts';
import { pacer, transferCost } from './files.ts';
import { borrowObjects, createRepository, privateGit } from './git.ts';
import { maxHeldBytes } from './limits.ts';
import { type Difference, type Entry, hasContent } from './listing.ts';
import { altered, streamLoose, writeLoose } from './objects.ts';
import { Tree } from './tree.ts';

/** Lets a repository read these files from the cached histories, and returns how many bytes they hold. */
async function borrowFiles(
  host: Host,
  directory: string,
  chain: LoadedChain,
  files: Entry[],
): Promise<number> {
  if (files.length === 0) return 0;
  const packs = chain.repositories.flatMap(({ cached }) => cached?.packs ?? []);
  const lenders = packs.map((folder) => join(folder, 'objects'));
  borrowObjects(directory, lenders);
  const git = privateGit(host.environment, directory);
  const input = files.map(({ id }) => `${id}\n`).join('');
  const { stdout } = await git(['cat-file', '--buffer', '--batch-check=%(objecttype) %(objectsize)'], {
    input,
  });
  const lines = stdout.toString().split('\n');
  return files.reduce((total, { id }, row) => {
    const [type, size] = lines[row]?.split(' ') ?? [];
    if (type !== 'blob') throw altered(id);
    return total + Number(size);
  }, 0);
}

/**
 * Git compares two trees of only the changed files, in an empty repository where no attribute applies.
 * This makes them, unless their files hold more than `maxBytes`.
 */
export async function writeTrees(
  host: Host,
  directory: string,
  { chain, differences }: { chain: LoadedChain; differences: Difference[] },
  maxBytes = Infinity,
): Promise<string[] | undefined> {
  const { format } = chain.base;
  createRepository(directory, format);
  const pause = pacer();
  const [saved, committed] = [new Map<string, Entry>(), new Map<string, Entry>()];
  for (const { before, after } of differences) {
    for (const entry of [before, after]) {
      if (hasContent(entry)) (chain.isSaved(entry.id) ? saved : committed).set(entry.id, entry);
    }
  }
  let total = await borrowFiles(host, directory, chain, [...committed.values()]);
  if (total > maxBytes) return undefined;
  const read = await chain.contentsOf([...saved.values()]);
  for (const entry of saved.values()) {
    const large = await chain.piecesOf(entry);
    const bytes = large ? Buffer.alloc(0) : read(entry);
    total += large?.size ?? bytes.length;
    if (total > maxBytes) return undefined;
    if (large || bytes.length > maxHeldBytes) {
      await streamLoose(directory, entry.id, large ?? { size: bytes.length, pieces: [bytes] });
    } else writeLoose(directory, 'blob', entry.id, bytes);
    await pause(transferCost(bytes));
  }
  const trees: string[] = [];
  for (const side of ['before', 'after'] as const) {
    const files = differences.values().map((it) => ({ path: it.path, after: it[side] }));
    const tree = new Tree(format, new Map());
    trees.push(await tree.advance(files, (id, bytes) => writeLoose(directory, 'tree', id, bytes)));
  }
  return trees;
}
