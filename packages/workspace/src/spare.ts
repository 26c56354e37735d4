import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { sha256 } from '@terret/protocol';
import type { Host } from './cache.ts';
import { inspect, readFile, readFolder } from './files.ts';
import type { CachedHistory } from './history.ts';
import { hasContent, type Listing } from './listing.ts';
import { type BytePath, foldersOf, locate } from './paths.ts';
import { removeTree, removeTreeLater } from './remove.ts';
import { checkOut, tryMove } from './working-copy.ts';

// A spare is a checkout that no agent has seen, made while one session runs for the next to take.
// It is moved, never linked or copied, so no two sessions ever share a file.

/** Taken as a spare is finished. Git checks the files in its index, and this shows that there are no others. */
interface Seal {
  folders: BytePath[];
  digest: string;
}

const sealKey = (spare: string): string => `spare,${fs.statSync(spare).ino}`;

function digestOf(spare: string, folders: BytePath[]): string {
  const index = readFile(spare, '.git/index');
  // To move the spare changes the time of its top, so that is listed instead.
  const names = ['', '.git'].map((folder) => readFolder(spare, folder));
  const times = folders.map((folder) => inspect(locate(spare, folder))?.ctimeMs);
  return sha256(JSON.stringify([typeof index === 'object' && crc32(index.bytes), names, times]));
}

function seal(host: Host, spare: string, head: Listing): void {
  const links = [...head].flatMap(([path, entry]) => (hasContent(entry) ? [] : path));
  const folders = [...foldersOf(head.keys()), ...links];
  host.cache.writeNote(sealKey(spare), { folders, digest: digestOf(spare, folders) } satisfies Seal);
}

/** Moves a spare to `root`, if there is one that nothing has been added to. */
export async function takeSpare(host: Host, repo: string, root: string): Promise<void> {
  if (!tryMove(host.cache.path('spares', repo), root)) return;
  const note = host.cache.readNote<Seal>(sealKey(root));
  if (!note || note.digest !== digestOf(root, note.folders)) return removeTree(root);
  // Git reads again every file as new as its index. Nothing has written to these since it did.
  fs.utimesSync(join(root, '.git/index'), new Date(), new Date());
}

/** Starts a spare. Disposing of the result abandons one that is not finished. */
export function prepareSpare(host: Host, cached: CachedHistory, repo: string, root: string): AsyncDisposable {
  const stop = new AbortController();
  const build = async (): Promise<void> => {
    const path = host.cache.path('spares', repo);
    if (fs.existsSync(path) || fs.statSync(dirname(path)).dev !== fs.statSync(root).dev) return;
    const draft = host.cache.scratch().path;
    try {
      await checkOut(host, cached, draft, { signal: stop.signal });
      seal(host, draft, cached.head);
      host.cache.publish(draft, path);
    } finally {
      if (fs.existsSync(draft)) await removeTreeLater(draft);
    }
  };
  // Without a spare the next session writes its own copy, and meets the same fault if it persists.
  const settled = Promise.allSettled([build()]);
  return {
    async [Symbol.asyncDispose]() {
      stop.abort();
      await settled;
    },
  };
}
