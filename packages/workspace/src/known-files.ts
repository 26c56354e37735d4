import type { Mode } from './listing.ts';
import type { BytePath } from './paths.ts';
import { type Known, type Stamp, stampAt, writeStamp } from './stamps.ts';

/** Known files, to be kept as JSON. Columns load several times faster than an object for each file. */
export interface KnownNote {
  paths: BytePath[];
  modes: Mode[];
  ids: string[];
  /** Four doubles for each file, in base64. */
  stamps: string;
}

export function toNote(known: Array<[BytePath, Known]>): KnownNote {
  const files = known.map(([, file]) => file);
  const stamps = new Float64Array(4 * files.length);
  for (const [row, file] of files.entries()) writeStamp(stamps, row, file);
  return {
    paths: known.map(([path]) => path),
    modes: files.map(({ mode }) => mode),
    ids: files.map(({ id }) => id),
    stamps: Buffer.from(stamps.buffer).toString('base64'),
  };
}

/** The note's files, in the order of its paths. */
export function fromNote(note: KnownNote): Known[] {
  const stamps = new Float64Array(new Uint8Array(Buffer.from(note.stamps, 'base64')).buffer);
  return note.ids.map((id, row) => {
    const { ctimeMs, mtimeMs, size, ino } = stampAt(stamps, row) as Stamp;
    return { mode: note.modes[row] as Mode, id, ctimeMs, mtimeMs, size, ino };
  });
}
