import fs from 'node:fs';
import { join } from 'node:path';
import type { StoredBlob } from '@terret/protocol';
import type { History } from './base.ts';
import type { Host } from './cache.ts';
import type { Checkout } from './checkout.ts';
import { chooseCommits } from './choose-commits.ts';
import { borrowObjects, createRepository, type Git, lineOf, privateGit } from './git.ts';
import { type CachedHistory, cacheHistory, loadHistory, packFolders, packName } from './history.ts';
import { maxLayerBytes } from './limits.ts';
import { type Refs, readRefs } from './refs.ts';
import { Tape } from './tape.ts';

export interface PackedHistory {
  cached: CachedHistory;
  blobs: StoredBlob[];
  /** With only the tags that the history has. */
  refs: Refs;
  bytes: number;
  /** How much of its room it took. */
  olderBytes: number;
}

/** What an earlier capture made of the same refs. */
interface Note {
  history: History;
  hashes: string[];
  /** Positions in the list of tags. */
  tags: number[];
  bytes: number;
  olderBytes: number;
}

type Packed = Note & Pick<PackedHistory, 'cached' | 'blobs'>;

const readBlobs = (host: Host, path: string): Promise<StoredBlob[]> => Tape.of(host.cache, path).toBlobs();

/** Reads the packs that a note describes, if the cache still has them. */
async function reuse(host: Host, { format }: Checkout, note: Note): Promise<Packed | undefined> {
  const packs = packFolders(host, format, note.history, note.hashes).map((it) =>
    join(it, `${packName}.pack`),
  );
  if (!packs.every((path) => fs.existsSync(path))) return undefined;
  const blobs = (await Promise.all(packs.map((path) => readBlobs(host, path)))).flat();
  if (blobs.map(({ hash }) => hash).join() !== note.hashes.join()) return undefined;
  const stored = new Map(blobs.map((blob) => [blob.hash, blob]));
  const load = async (hash: string): Promise<Uint8Array> => stored.get(hash)?.bytes as Uint8Array;
  return { ...note, blobs, cached: await loadHistory(host, format, note.history, note.hashes, load) };
}

/** A repository that borrows the user's objects and has none of their remotes, so git can fetch nothing. */
export function borrow(host: Host, checkout: Checkout, folder: string): Git {
  createRepository(folder, checkout.format);
  borrowObjects(folder, [checkout.objects]);
  return privateGit(host.environment, folder);
}

const lines = (items: string[]): string => items.map((item) => `${item}\n`).join('');

async function pack(
  host: Host,
  checkout: Checkout,
  commit: string,
  refs: Refs,
  room: number,
): Promise<Packed | undefined> {
  const { cutOff, isPartial } = checkout;
  await using scratch = host.cache.scratch();
  const git = borrow(host, checkout, scratch.path);
  const endAt = (ids: string[]): void => fs.writeFileSync(join(scratch.path, 'shallow'), lines(ids));
  const flags = isPartial ? ['--missing=allow-any'] : [];
  const tips = [...new Set([commit, ...refs.branches.values()])];
  endAt(cutOff);
  const [{ commits, shallow, olderBytes, isCut, anchor }, tree] = await Promise.all([
    chooseCommits(git, tips, { room, cutOff, flags }),
    git(['rev-parse', `${commit}^{tree}`]).then(lineOf),
  ]);
  endAt(shallow);

  const tags = refs.tags.flatMap(({ target }, index) => (commits.has(target) ? [index] : []));
  const wanted = [...tips, ...tags.map((index) => refs.tags[index]?.id as string)];
  // One thread finds the same deltas every time, so equal histories share their blobs.
  const options = [
    '-q',
    '--threads=1',
    '--delta-base-offset',
    '--no-use-bitmap-index',
    ...(isPartial ? [] : ['--revs']),
  ];
  const stems: string[] = [];
  for (const revisions of anchor ? [[anchor], [...wanted, `^${anchor}`]] : [wanted]) {
    const stem = join(scratch.path, `part-${stems.length}`);
    // A partial clone may lack whole folders, which only `rev-list` can walk around.
    const input = isPartial
      ? (await git(['rev-list', '--objects', ...flags, '--stdin'], { input: lines(revisions) })).stdout
      : lines(revisions);
    stems.push(`${stem}-${lineOf(await git(['pack-objects', ...options, stem], { input }))}`);
  }
  const bytes = stems.reduce((sum, stem) => sum + fs.statSync(`${stem}.pack`).size, 0);
  if (bytes > maxLayerBytes) return undefined;

  const parts = await Promise.all(stems.map((stem) => readBlobs(host, `${stem}.pack`)));
  const blobs = parts.flat();
  const hashes = blobs.map(({ hash }) => hash);
  const history: History = {
    commit,
    tree,
    shallow,
    commits: commits.size,
    blobs: blobs.length,
    ...(anchor && { olderBlobs: parts[0]?.length as number }),
    ...(isCut && { isCut }),
    ...(isPartial && { hasGaps: true }),
  };
  const cached = await cacheHistory(host, checkout.format, history, hashes, async (draft, { isOlder }) => {
    for (const end of ['.pack', '.idx'])
      fs.renameSync(stems.at(isOlder ? 0 : -1) + end, join(draft, packName + end));
  });
  return { history, hashes, tags, bytes, olderBytes, cached, blobs };
}

/**
 * Packs a checkout's commit with as much history as fits `room`, or finds what an earlier capture
 * packed. Gives nothing if the packs are over the limit of a snapshot.
 */
export async function packHistory(
  host: Host,
  checkout: Checkout,
  commit: string,
  room: number,
): Promise<PackedHistory | undefined> {
  const refs = await readRefs(checkout);
  const tagIds = refs.tags.map(({ id }) => id);
  const key = JSON.stringify(['history', commit, [...refs.branches.values()], tagIds, checkout.cutOff, room]);
  // What a partial clone has fetched can change, so its packs are made anew.
  const note = checkout.isPartial ? undefined : host.cache.readNote<Note>(key);
  const reused = note && (await reuse(host, checkout, note));
  const packed = reused ?? (await pack(host, checkout, commit, refs, room));
  if (!packed) return undefined;
  const { cached, blobs, ...made } = packed;
  if (!reused && !checkout.isPartial) host.cache.writeNote(key, made satisfies Note);
  const kept = new Set(made.tags);
  const tags = refs.tags.filter((_, index) => kept.has(index));
  return { cached, blobs, refs: { ...refs, tags }, bytes: made.bytes, olderBytes: made.olderBytes };
}
