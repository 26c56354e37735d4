import fs from 'node:fs';
import { basename, join } from 'node:path';
import { type LoadBlob, TerretError } from '@terret/protocol';
import type { History, Repository } from './base.ts';
import type { Host } from './cache.ts';
import { isSound, writeChecksums } from './checksums.ts';
import { inspect } from './files.ts';
import {
  alternatesName,
  anyExit,
  borrowObjects,
  createRepository,
  type GitResult,
  privateGit,
} from './git.ts';
import { largeTree } from './limits.ts';
import { type Listing, modes, parseTree } from './listing.ts';
import { damaged, type ObjectFormat } from './objects.ts';
import { type BytePath, childOf, foldersAbove, foldersOf, isSafePath, listPaths } from './paths.ts';
import { type Outline, Tree } from './tree.ts';

/** A history unpacked in the cache, as a repository that is only ever read. */
export interface CachedHistory {
  history: History;
  directory: string;
  /** The folders that hold its packs, one in each. The last is `directory`. */
  packs: string[];
  /** The files of its last commit. */
  head: Listing;
  /** Of `head`, if it is large. */
  outline: Outline | undefined;
}

export const packName = 'objects/pack/pack-base';

const packFiles = [`${packName}.pack`, `${packName}.idx`, 'config', 'HEAD', 'info/attributes'];

/** Puts one pack, with its index, into a new repository. The first of two packs is the `older`. */
export type WritePack = (draft: string, part: { isOlder: boolean; hashes: string[] }) => Promise<void>;

/** The listing last read from each cache: a capture is usually followed by an open. */
const recent = new WeakMap<Host, CachedHistory>();

function orFail(result: GitResult): Buffer {
  if (result.code === 0) return result.stdout;
  if (/No space|quota/.test(result.stderr)) throw new TerretError('internal', result.stderr);
  throw damaged(`its history cannot be read (${result.stderr})`);
}

/** Where a history's packs belong. They are named by content, so that no chain can stand in for another's. */
export function packFolders(host: Host, format: ObjectFormat, history: History, hashes: string[]): string[] {
  const older = history.olderBlobs ? [[format, 'older', ...hashes.slice(0, history.olderBlobs)]] : [];
  return [...older, [format, history.commit, ...hashes]].map((key) =>
    host.cache.path('history', `checked,${key}`),
  );
}

async function readHead(
  host: Host,
  format: ObjectFormat,
  directory: string,
): Promise<Pick<CachedHistory, 'head' | 'outline'>> {
  const listing = fs.readFileSync(join(directory, 'listing'));
  const head = parseTree(listing);
  if (head.size < largeTree) return { head, outline: undefined };
  const key = `folders,${basename(directory)}`;
  let ids = host.cache.readNote<Array<[BytePath, string]>>(key);
  if (!ids) {
    const tree = new Tree(format, new Map());
    await tree.advance(head.entries().map(([path, after]) => ({ path, after })));
    ids = tree.folderIds();
    host.cache.writeNote(key, ids);
  }
  return { head, outline: { files: head, paths: [...head.keys()].sort(), ids: new Map(ids) } };
}

/** Finds a history in the cache, and has `write` supply each pack that is missing or damaged there. */
export async function cacheHistory(
  host: Host,
  format: ObjectFormat,
  history: History,
  hashes: string[],
  write: WritePack,
): Promise<CachedHistory> {
  const packs = packFolders(host, format, history, hashes);
  const directory = packs.at(-1) as string;
  const { olderBlobs = 0 } = history;
  for (const folder of packs) {
    const isOlder = folder !== directory;
    const names = [...packFiles, ...(isOlder ? [] : ['listing', alternatesName])];
    const found = inspect(folder);
    // A cleaner may have removed the empty `refs`, without which git sees no repository.
    if (found && inspect(join(folder, 'refs')) && (await isSound(folder, names))) continue;
    await using draft = host.cache.scratch();
    createRepository(draft.path, format);
    await write(draft.path, {
      isOlder,
      hashes: isOlder ? hashes.slice(0, olderBlobs) : hashes.slice(olderBlobs),
    });
    if (!isOlder) {
      // This path holds both from the scratch shelf and from the draft's final place.
      const lenders = packs.slice(0, -1).map((older) => `../../../history/${basename(older)}/objects`);
      borrowObjects(draft.path, lenders);
      const git = privateGit(host.environment, draft.path);
      const listing = orFail(await git(['ls-tree', '-r', '-z', history.commit], anyExit));
      const unsafe = [...parseTree(listing).keys()].filter((path) => !isSafePath(path));
      if (unsafe.length > 0) throw damaged(`the path ${listPaths(unsafe)} is not allowed`);
      fs.writeFileSync(join(draft.path, 'listing'), listing, { flush: true });
    }
    await writeChecksums(draft.path, names);
    // Another process may have replaced the damaged one meanwhile, and be using the new one.
    if (found && found.ino === inspect(folder)?.ino) await host.cache.discard(folder);
    host.cache.publish(draft.path, folder);
    await host.cache.prune();
  }
  const last = recent.get(host);
  const { head, outline } = last?.directory === directory ? last : await readHead(host, format, directory);
  const cached = { history, directory, packs, head, outline };
  recent.set(host, cached);
  return cached;
}

/** Unpacks a history from its blobs, which git gets one at a time. */
export function loadHistory(
  host: Host,
  format: ObjectFormat,
  history: History,
  hashes: string[],
  load: LoadBlob,
): Promise<CachedHistory> {
  return cacheHistory(host, format, history, hashes, async (draft, part) => {
    async function* input(): AsyncGenerator<Uint8Array> {
      for (const hash of part.hashes) yield await load(hash);
    }
    const git = privateGit(host.environment, draft);
    orFail(await git(['index-pack', '--stdin', `${packName}.pack`], { input: input(), ...anyExit }));
  });
}

type WithHead = Pick<Repository, 'path'> & { cached: CachedHistory | undefined };

/**
 * The files of each repository's last commit, in one listing. A repository is not `joined` if the
 * commit around it has files in its place, as when a folder has just been made a submodule.
 */
export function joinHeads<T extends WithHead>(repositories: T[]): { head: Listing; joined: T[] } {
  const [root, ...nested] = repositories;
  const joined = root?.cached ? [root] : [];
  if (nested.length === 0) return { head: root?.cached?.head ?? new Map(), joined };
  const head: Listing = new Map(root?.cached?.head);
  const folders = foldersOf(head.keys());
  for (const repository of nested) {
    const { path, cached } = repository;
    const isFile = (place: BytePath): boolean =>
      head.has(place) && (place !== path || head.get(place)?.mode !== modes.submodule);
    if (!cached?.head.size || folders.has(path) || [...foldersAbove(path), path].some(isFile)) continue;
    head.delete(path);
    const paths = [...cached.head].map(([name, entry]) => {
      head.set(childOf(path, name), entry);
      return childOf(path, name);
    });
    for (const folder of foldersOf(paths)) folders.add(folder);
    joined.push(repository);
  }
  return { head, joined };
}
