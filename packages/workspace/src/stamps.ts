import type { Stats } from 'node:fs';
import type { Entry } from './listing.ts';

/** What the file system said of a file when it was read. While it says the same, so do the bytes. */
export interface Stamp {
  ctimeMs: number;
  mtimeMs: number;
  size: number;
  ino: number;
}

/** A file whose bytes need not be read while its stamp holds. */
export type Known = Entry & Stamp;

/**
 * Nothing can set a file's change time back, but the clock behind it is coarse: a file that changed
 * just before `now` could change again unseen, so it gets no stamp and is read again next time.
 */
export function stampOf({ ctimeMs, mtimeMs, size, ino }: Stamp, now: number): Stamp | undefined {
  const tick = ctimeMs % 1000 === 0 ? 2000 : 25;
  return ctimeMs > now - tick ? undefined : { ctimeMs, mtimeMs, size, ino };
}

export const stillHolds = (stamp: Stamp | undefined, stats: Stats): boolean =>
  stamp !== undefined &&
  stamp.ctimeMs === stats.ctimeMs &&
  stamp.mtimeMs === stats.mtimeMs &&
  stamp.size === stats.size &&
  // Git's index keeps 32 bits of an inode number.
  stamp.ino >>> 0 === stats.ino >>> 0;

/** Room for stamps as four numbers each, in memory that threads can share. */
export const sharedStamps = (rows: number): Float64Array =>
  new Float64Array(new SharedArrayBuffer(32 * rows));

export function writeStamp(numbers: Float64Array, row: number, stamp: Stamp | undefined): void {
  if (!stamp) {
    numbers[4 * row] = Number.NaN;
    return;
  }
  numbers[4 * row] = stamp.ctimeMs;
  numbers[4 * row + 1] = stamp.mtimeMs;
  numbers[4 * row + 2] = stamp.size;
  numbers[4 * row + 3] = stamp.ino;
}

export function stampAt(numbers: Float64Array, row: number): Stamp | undefined {
  const ctimeMs = numbers[4 * row] ?? Number.NaN;
  if (Number.isNaN(ctimeMs)) return undefined;
  return {
    ctimeMs,
    mtimeMs: numbers[4 * row + 1] as number,
    size: numbers[4 * row + 2] as number,
    ino: numbers[4 * row + 3] as number,
  };
}
