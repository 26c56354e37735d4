import type { Stats } from 'node:fs';
import { type FileContent, inspect, pacer, readFile, readFolder, transferCost } from './files.ts';
import type { FindIgnored, Question, Rules } from './ignore-rules.ts';
import { type Entry, type Listing, modes } from './listing.ts';
import { type BytePath, childOf, foldersOf, isSafePath, locate } from './paths.ts';
import { type Known, type Stamp, stampOf, stillHolds } from './stamps.ts';

/** What earlier scans learned of one name. Each fact is checked before it is used again. */
interface Seen {
  path: BytePath;
  location: string | Buffer;
  stamp?: Stamp | undefined;
  entry?: Entry | undefined;
  children?: Seen[] | undefined;
  ownRules?: Rules | undefined;
  verdict?: Question & { isIgnored: boolean };
  pinned?: Entry | undefined;
  holdsPinned?: boolean;
}

/** Returns the id of a file's bytes, having kept them if they are new. */
export type Save = (path: BytePath, file: FileContent) => Promise<string>;

export interface Scan {
  files: Listing;
  /** Files and folders that are there but could not be read. */
  unreadable: BytePath[];
}

/** Lists a folder that other processes may be changing, reading only files that changed since last time. */
export class Scanner {
  readonly #root: string;
  readonly #pinned: Listing;
  readonly #pinnedFolders: Set<BytePath>;
  readonly #findIgnored: FindIgnored;
  readonly #known: Map<BytePath, Known>;
  #top: Seen;

  /**
   * `pinned` files are listed whatever the ignore rules say, as git does with tracked files.
   * `known` files are already saved; the scanner empties the map as it meets them.
   */
  constructor(root: string, pinned: Listing, findIgnored: FindIgnored, known = new Map<BytePath, Known>()) {
    this.#known = known;
    this.#root = root;
    this.#pinned = pinned;
    this.#pinnedFolders = foldersOf(pinned.keys());
    this.#findIgnored = findIgnored;
    this.#top = this.#meet('');
  }

  /** Drops what is known, after a scan whose files were never stored. */
  forget(): void {
    this.#top = this.#meet('');
  }

  async scan(save: Save): Promise<Scan> {
    const scan: Scan = { files: new Map(), unreadable: [] };
    const pause = pacer();
    const now = Date.now();
    let queue: Array<[Seen[], Rules | undefined]> = [[[this.#top], undefined]];
    while (queue.length > 0) {
      const undecided: Array<[Seen, Question]> = [];
      for (const [names, rules] of queue) {
        for (const seen of names) {
          const paused = pause();
          if (paused) await paused;
          const { path, pinned, verdict } = seen;
          if (pinned?.mode === modes.submodule) {
            scan.files.set(path, pinned);
            continue;
          }
          const stats = inspect(seen.location);
          if (!stats) {
            if (readFile(this.#root, path) === 'unreadable') scan.unreadable.push(path);
            continue;
          }
          const isFolder = stats.isDirectory();
          if (!(isFolder ? seen.holdsPinned : pinned)) {
            if (verdict?.isFolder !== isFolder || verdict.rules !== rules) {
              undecided.push([seen, { path, isFolder, rules }]);
              continue;
            }
            if (verdict.isIgnored) continue;
          }
          if (isFolder) {
            const children = this.#list(seen, stats, now);
            if (children) queue.push([children, this.#rulesIn(seen, children, rules)]);
            else scan.unreadable.push(path);
            continue;
          }
          if (!stillHolds(seen.stamp, stats)) {
            seen.stamp = undefined;
            const file = readFile(this.#root, path);
            if (file === 'unreadable') scan.unreadable.push(path);
            if (!file || file === 'unreadable') continue;
            seen.entry = { mode: file.mode, id: await save(path, file) };
            seen.stamp = stampOf(stats, now);
            await pause(transferCost(file.bytes));
          }
          if (seen.entry) scan.files.set(path, seen.entry);
        }
      }
      if (undecided.length === 0) break;
      const ignored = await this.#findIgnored(undecided.map(([, question]) => question));
      queue = undecided.map(([seen, question]) => {
        seen.verdict = { ...question, isIgnored: ignored.has(seen.path) };
        return [[seen], question.rules];
      });
    }
    return scan;
  }

  #meet(path: BytePath): Seen {
    const holdsPinned = path === '' || this.#pinnedFolders.has(path);
    const known = this.#known.get(path);
    this.#known.delete(path);
    return {
      path,
      location: locate(this.#root, path),
      pinned: this.#pinned.get(path),
      holdsPinned,
      stamp: known,
      entry: known,
    };
  }

  #list(folder: Seen, stats: Stats, now: number): Seen[] | undefined {
    if (stillHolds(folder.stamp, stats)) return folder.children;
    const names = readFolder(this.#root, folder.path);
    if (names === 'unreadable') return undefined;
    const known = new Map(folder.children?.map((child) => [child.path, child]));
    folder.children = (names ?? []).filter(isSafePath).map((name) => {
      const path = childOf(folder.path, name);
      return known.get(path) ?? this.#meet(path);
    });
    folder.stamp = names && stampOf(stats, now);
    return folder.children;
  }

  #rulesIn(folder: Seen, children: Seen[], outer: Rules | undefined): Rules | undefined {
    const path = childOf(folder.path, '.gitignore');
    const file = children.some((child) => child.path === path) && readFile(this.#root, path);
    if (!file || file === 'unreadable' || file.mode === modes.link) return outer;
    const known = folder.ownRules;
    if (known && known.outer === outer && known.text.equals(file.bytes)) return known;
    folder.ownRules = { folder: folder.path, text: file.bytes, outer };
    return folder.ownRules;
  }
}
