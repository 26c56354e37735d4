import fs from 'node:fs';
import { join } from 'node:path';
import { inspect, readFile } from './files.ts';
import { readIndexStamps } from './index-file.ts';
import type { Listing } from './listing.ts';
import type { ObjectFormat } from './objects.ts';
import { locate } from './paths.ts';

const secondOf = (timeMs: number): number => Math.floor(timeMs / 1000);

/**
 * Git reads in full each file that was written in the same second as its index, as most of a fresh checkout
 * is. A harness's own `git status` does not update the index, so it pays for that at every launch. This moves
 * the index's time on, unless that would hide an edit. Nothing may be running, and `files` must be current.
 */
export function trustIndex(root: string, format: ObjectFormat, files: Listing): void {
  const path = join(root, '.git/index');
  const [index, stats] = [readFile(root, '.git/index'), inspect(path)];
  if (typeof index !== 'object' || !stats?.isFile()) return;
  const entries = readIndexStamps(index.bytes, format, Number.POSITIVE_INFINITY, secondOf(stats.mtimeMs));
  for (const [name, { id, mtimeMs }] of entries) {
    if (files.get(name)?.id === id) continue;
    if (secondOf(inspect(locate(root, name))?.mtimeMs ?? 0) === secondOf(mtimeMs)) return;
  }
  fs.lutimesSync(path, new Date(), new Date());
}
