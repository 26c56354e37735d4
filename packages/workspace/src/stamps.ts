import type { Stats } from 'node:fs';

/** What the file system said of a file when it was read. While it says the same, so do the bytes. */
export type Stamp = [changed: number, modified: number, size: number, inode: number, mode: number];

/**
 * Nothing can set a file's change time back, but the clock behind it is coarse: a file that changed
 * just before `now` could change again unseen, so it gets no stamp and is read again next time.
 */
export function stampOf(stats: Stats, now: number): Stamp | undefined {
  const tick = stats.ctimeMs % 1000 === 0 ? 2000 : 25;
  if (stats.ctimeMs > now - tick) return undefined;
  return [stats.ctimeMs, stats.mtimeMs, stats.size, stats.ino, stats.mode];
}

export const stillHolds = (stamp: Stamp | undefined, stats: Stats): boolean =>
  stamp !== undefined &&
  stamp[0] === stats.ctimeMs &&
  stamp[1] === stats.mtimeMs &&
  stamp[2] === stats.size &&
  stamp[3] === stats.ino &&
  stamp[4] === stats.mode;
