import { type Entry, type Mode, modes } from './listing.ts';
import type { ObjectFormat } from './objects.ts';
import type { BytePath } from './paths.ts';
import { type Known, stampOf } from './stamps.ts';

// Git's index, as `gitformat-index` describes it. It is read here so that no git runs on an agent's.

/** Linux opens no longer path. Version 4 stores each name as an edit of the last, so names need a bound. */
const maxNameBytes = 4096;
const maxTotalNameBytes = 256_000_000;

const idBytes = (format: ObjectFormat): number => (format === 'sha1' ? 20 : 32);

type Visit = (path: BytePath, offset: number) => void;

/** Throws a `RangeError` if this is no index. */
function walk(index: Buffer, format: ObjectFormat, visit: Visit): void {
  const version = index.readUInt32BE(4);
  if (index.toString('latin1', 0, 4) !== 'DIRC' || version < 2 || version > 4)
    throw new RangeError('no index');
  let [offset, path, total] = [12, '', 0];
  for (let left = index.readUInt32BE(8); left > 0; left--) {
    const flagsAt = offset + 40 + idBytes(format);
    let start = flagsAt + (index.readUInt16BE(flagsAt) & 0x4000 ? 4 : 2);
    let kept = 0;
    if (version === 4) {
      let dropped = index.readUInt8(start) & 127;
      while (index.readUInt8(start++) & 128) dropped = (dropped + 1) * 128 + (index.readUInt8(start) & 127);
      kept = path.length - dropped;
    }
    const end = index.indexOf(0, start);
    const length = kept + end - start;
    total += length;
    if (end < 0 || kept < 0 || length > maxNameBytes || total > maxTotalNameBytes)
      throw new RangeError('bad name');
    path = path.slice(0, kept) + index.toString('latin1', start, end);
    visit(path, offset);
    offset = version === 4 ? end + 1 : offset + ((end - offset + 8) & ~7);
  }
}

/** Calls `visit` with each entry's path and offset, and says whether the bytes were an index. */
function eachEntry(index: Buffer, format: ObjectFormat, visit: Visit): boolean {
  try {
    walk(index, format, visit);
    return true;
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
}

const entryAt = (index: Buffer, format: ObjectFormat, offset: number): Entry => ({
  mode: index.readUInt32BE(offset + 24).toString(8) as Mode,
  id: index.toString('hex', offset + 40, offset + 40 + idBytes(format)),
});

/**
 * What git noted of each file as it wrote it, from an index that was read at `now`. It leaves out the
 * files that were written before `fromSecond`, which counts from 1970.
 */
export function readIndexStamps(
  index: Buffer,
  format: ObjectFormat,
  now: number,
  fromSecond = 0,
): Map<BytePath, Known> {
  const known = new Map<BytePath, Known>();
  const isIndex = eachEntry(index, format, (path, offset) => {
    const field = (n: number): number => index.readUInt32BE(offset + 4 * n);
    if (field(2) < fromSecond) return;
    const { mode, id } = entryAt(index, format, offset);
    const [ctimeMs, mtimeMs] = [field(0) * 1e3 + field(1) / 1e6, field(2) * 1e3 + field(3) / 1e6];
    const file: Known = { mode, id, ctimeMs, mtimeMs, size: field(9), ino: field(5) };
    if (stampOf(file, now)) known.set(path, file);
  });
  return isIndex ? known : new Map();
}

const fileModes = new Set<string>([modes.file, modes.executable, modes.link]);

/** The files of an index that `wanted` picks, or nothing if the bytes are no index. */
export function readTracked(
  index: Buffer,
  format: ObjectFormat,
  wanted: (path: BytePath) => boolean,
): Map<BytePath, Entry> | undefined {
  const tracked = new Map<BytePath, Entry>();
  const isIndex = eachEntry(index, format, (path, offset) => {
    const entry = wanted(path) && entryAt(index, format, offset);
    if (entry && fileModes.has(entry.mode)) tracked.set(path, entry);
  });
  return isIndex ? tracked : undefined;
}
