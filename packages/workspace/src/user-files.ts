import type { Host } from './cache.ts';
import { ifReadable, inspect, pacer, readFile, transferCost } from './files.ts';
import type { LayerWriter } from './layer.ts';
import { type Entry, type Listing, type Mode, modes } from './listing.ts';
import { type BytePath, isSafePath, locate } from './paths.ts';
import type { Scan } from './scanner.ts';
import { type Stamp, stampOf, stillHolds } from './stamps.ts';
import type { Survey } from './survey.ts';

/** Reads the files as they are on disk, skipping committed ones that an earlier capture already read. */
export async function readUserFiles(
  host: Host,
  root: string,
  survey: Survey,
  head: Listing,
  writer: LayerWriter,
): Promise<Scan> {
  const noteKey = `stamps,${root}`;
  const known = new Map(host.cache.readNote<Array<[BytePath, [Stamp, Mode, string]]>>(noteKey));
  const files: Listing = new Map();
  const unreadable: BytePath[] = [];
  const pause = pacer();
  const now = Date.now();
  let learned = false;
  for (const path of [...survey.tracked.keys(), ...survey.untracked]) {
    const tracked = survey.tracked.get(path);
    if (tracked?.mode === modes.submodule) {
      files.set(path, tracked);
      continue;
    }
    const stats = ifReadable(() => inspect(locate(root, path)));
    if (!stats) continue;
    const committed = head.get(path);
    const [stamp, mode, id] = known.get(path) ?? [];
    if (stats !== 'unreadable' && mode && committed && id === committed.id && stillHolds(stamp, stats)) {
      files.set(path, { mode, id });
      const paused = pause();
      if (paused) await paused;
      continue;
    }
    const file = isSafePath(path) ? readFile(root, path) : 'unreadable';
    if (file === 'unreadable' || stats === 'unreadable') unreadable.push(path);
    else if (file) {
      const entry: Entry = {
        mode: file.mode,
        id: await writer.add(path, file.bytes, (id) => id === committed?.id),
      };
      files.set(path, entry);
      const fresh = entry.id === committed?.id && stampOf(stats, now);
      if (fresh) known.set(path, [fresh, entry.mode, entry.id]);
      learned ||= Boolean(fresh);
      await pause(transferCost(file.bytes));
    }
  }
  if (learned)
    host.cache.writeNote(
      noteKey,
      [...known].filter(([path]) => files.has(path)),
    );
  return { files, unreadable };
}
