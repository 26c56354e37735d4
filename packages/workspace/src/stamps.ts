import type { Stats } from 'node:fs';
import type { Entry, Mode } from './listing.ts';
import type { ObjectFormat } from './objects.ts';
import type { BytePath } from './paths.ts';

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

/** What git noted of each file as it wrote it, from an index of version 2 that was read at `now`. */
export function readIndexStamps(index: Buffer, format: ObjectFormat, now: number): Map<BytePath, Known> {
  const known = new Map<BytePath, Known>();
  const idEnd = format === 'sha1' ? 60 : 72;
  let offset = 12;
  const field = (n: number): number => index.readUInt32BE(offset + 4 * n);
  for (let left = index.readUInt32BE(8); left > 0; left--) {
    const pathEnd = index.indexOf(0, offset + idEnd + 2);
    const file: Known = {
      mode: field(6).toString(8) as Mode,
      id: index.toString('hex', offset + 40, offset + idEnd),
      ctimeMs: field(0) * 1e3 + field(1) / 1e6,
      mtimeMs: field(2) * 1e3 + field(3) / 1e6,
      size: field(9),
      ino: field(5),
    };
    if (stampOf(file, now)) known.set(index.toString('latin1', offset + idEnd + 2, pathEnd), file);
    offset += (pathEnd - offset + 8) & ~7;
  }
  return known;
}
