import type { LoadBlob } from '@terret/protocol';
import type { Cache } from './cache.ts';
import { pacer } from './files.ts';
import { type Content, type Layer, readTable, type Table } from './layer.ts';
import type { Tape } from './tape.ts';

const layersInNote = 256;
/** Unpacking a longer table costs little beside parsing it. */
const maxNotedChanges = 30;

/**
 * Loads a chain's layers onto `tape`, each from its list of blobs. Unpacking thousands of tiny tables is most
 * of that work, so they are noted under the hashes of their blobs. Every blob is still loaded, and so checked.
 */
export async function readLayers(
  cache: Cache,
  tape: Tape,
  lists: string[][],
  load: LoadBlob,
): Promise<{ layers: Layer[]; contents: Map<string, Content> }> {
  const layers: Layer[] = [];
  const contents = new Map<string, Content>();
  const pause = pacer();
  for (let first = 0; first < lists.length; first += layersInNote) {
    const run = lists.slice(first, first + layersInNote);
    const key = run.length === layersInNote && `parsed tables ${run.join(';')}`;
    const noted = key ? cache.readNote<Array<Table | null>>(key) : undefined;
    const tables: Array<Table | null> = [];
    for (const hashes of run) {
      let start = tape.length;
      for (const hash of hashes) await tape.append(await load(hash));
      const table = start === tape.length ? null : (noted?.[tables.length] ?? (await readTable(tape, start)));
      const { files = [], git = [], lengths = [], offset = 0 } = table ?? {};
      layers.push({ files, git });
      tables.push(files.length + git.length <= maxNotedChanges ? table : null);
      start += offset;
      for (const [id, length, splice] of lengths) {
        contents.set(id, { start, length, splice });
        start += length;
        const paused = pause(0.1);
        if (paused) await paused;
      }
    }
    if (key && !noted) cache.writeNote(key, tables);
  }
  return { layers, contents };
}
