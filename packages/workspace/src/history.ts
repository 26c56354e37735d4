import fs from 'node:fs';
import { join } from 'node:path';
import { type LoadBlob, type StoredBlob, TerretError } from '@terret/protocol';
import type { History } from './base.ts';
import type { Host } from './cache.ts';
import type { Checkout } from './checkout.ts';
import { ifPresent } from './files.ts';
import { anyExit, createRepository, lineOf, privateGit } from './git.ts';
import { loadAll, maxLayerBytes, toBlobs } from './layer.ts';
import { type Listing, parseTree } from './listing.ts';
import { damaged, type ObjectFormat } from './objects.ts';
import { isSafePath, listPaths } from './paths.ts';

const maxCommits = 50;
/** What commits before HEAD may add to the pack. Past it, the agent gets HEAD alone. */
const maxOlderBytes = 32_000_000;

/** A history unpacked in the cache, as a repository that is only ever read. */
export interface CachedHistory {
  history: History;
  directory: string;
  /** The files of its last commit. */
  head: Listing;
}

export const packName = 'objects/pack/pack-base';

// Named by content, so that a chain from elsewhere cannot stand in for another's history.
const keyOf = (format: ObjectFormat, history: History, hashes: string[]): string =>
  [format, history.commit, ...hashes].join();

/** The listing last read from each cache: a capture is usually followed by an open. */
const recent = new WeakMap<Host, CachedHistory>();

async function unpack(
  host: Host,
  format: ObjectFormat,
  history: History,
  hashes: string[],
  read: () => Promise<Buffer>,
): Promise<CachedHistory> {
  const directory = host.cache.path('history', keyOf(format, history, hashes));
  if (!fs.existsSync(directory)) {
    await using draft = host.cache.scratch();
    createRepository(draft.path, format);
    const git = privateGit(host.environment, draft.path);
    const indexed = await git(['index-pack', '--stdin', `${packName}.pack`], {
      input: await read(),
      ...anyExit,
    });
    const tree = indexed.code ? indexed : await git(['ls-tree', '-r', '-z', history.commit], anyExit);
    if (tree.code && /No space|quota/.test(tree.stderr)) throw new TerretError('internal', tree.stderr);
    if (tree.code) throw damaged(`its history cannot be read (${tree.stderr})`);
    const unsafe = [...parseTree(tree.stdout).keys()].filter((path) => !isSafePath(path));
    if (unsafe.length > 0) throw damaged(`the path ${listPaths(unsafe)} is not allowed`);
    fs.writeFileSync(join(draft.path, 'listing'), tree.stdout, { flush: true });
    host.cache.publish(draft.path, directory);
    await host.cache.prune();
  }
  const last = recent.get(host);
  const head =
    last?.directory === directory ? last.head : parseTree(fs.readFileSync(join(directory, 'listing')));
  const cached = { history, directory, head };
  recent.set(host, cached);
  return cached;
}

export function loadHistory(
  host: Host,
  format: ObjectFormat,
  history: History,
  hashes: string[],
  load: LoadBlob,
): Promise<CachedHistory> {
  return unpack(host, format, history, hashes, () => loadAll(hashes, load));
}

async function pack(checkout: Checkout, commit: string, depth: number): Promise<[Buffer, string[]]> {
  const { git, cutOff, isPartial } = checkout;
  const lines = lineOf(await git(['rev-list', '--parents', `--max-count=${depth}`, commit])).split('\n');
  const parents = new Map(lines.map((line) => line.split(' ')).map(([id = '', ...rest]) => [id, rest]));
  const shallow: string[] = [];
  const reached = new Set([commit]);
  for (const id of reached) {
    const above = parents.get(id) ?? [];
    if (cutOff.includes(id) || above.some((parent) => !parents.has(parent))) shallow.push(id);
    else for (const parent of above) reached.add(parent);
  }
  const input = `${shallow.map((id) => `--shallow ${id}\n`).join('')}${commit}\n`;
  // One thread finds the same deltas every time, so equal histories share their blobs.
  const flags = ['--revs', '--stdout', '-q', '--threads=1', '--delta-base-offset', '--no-use-bitmap-index'];
  const { stdout } = await git(['pack-objects', ...flags, ...(isPartial ? ['--missing=allow-any'] : [])], {
    input,
  });
  if (depth > 1 && stdout.length > maxOlderBytes) {
    const alone = await pack(checkout, commit, 1);
    if (stdout.length - alone[0].length > maxOlderBytes) return alone;
  }
  return [stdout, shallow];
}

/** Packs a commit with its recent ancestors, or finds the pack that an earlier capture made. */
export async function captureHistory(
  host: Host,
  checkout: Checkout,
  commit: string,
): Promise<CachedHistory & { blobs: StoredBlob[] }> {
  const { format } = checkout;
  // What a partial clone has fetched can change, so its pack is made anew.
  const noteKey = ['history', commit, ...checkout.cutOff].join();
  const note = checkout.isPartial
    ? undefined
    : host.cache.readNote<{ history: History; hashes: string[] }>(noteKey);
  const cached = note && host.cache.path('history', keyOf(format, note.history, note.hashes));
  const kept = cached && ifPresent(() => fs.readFileSync(join(cached, `${packName}.pack`)));
  // A partial clone would fetch its older files from the network.
  const [bytes, shallow] = kept
    ? [kept, note.history.shallow]
    : await pack(checkout, commit, checkout.isPartial ? 1 : maxCommits);
  if (bytes.length > maxLayerBytes) {
    throw new TerretError('invalid_config', 'The files of HEAD pack to over 1 GB. Use a smaller repository.');
  }
  const blobs = toBlobs(bytes);
  const hashes = blobs.map(({ hash }) => hash);
  const history = { commit, shallow, blobs: blobs.length, ...(checkout.isPartial && { hasGaps: true }) };
  const unpacked = await unpack(host, format, history, hashes, async () => bytes);
  if (!kept && !checkout.isPartial) host.cache.writeNote(noteKey, { history, hashes });
  return { ...unpacked, blobs };
}
