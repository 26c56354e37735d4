import type { Stats } from 'node:fs';
import {
  type FileContent,
  inSlices,
  inspect,
  pacer,
  readAnyFile,
  readFile,
  readFolder,
  transferCost,
  whyUnreadable,
} from './files.ts';
import type { FindIgnored, Question, Rules } from './ignore-rules.ts';
import { maxDepth, maxPathBytes } from './limits.ts';
import { type Entry, isSame, type Listing, modes } from './listing.ts';
import { type BytePath, childOf, foldersAbove, foldersOf, isSafePath, locate } from './paths.ts';
import type { Listed, Scan } from './scan.ts';
import { StampTable } from './stamp-table.ts';
import { type Known, type Stamp, stampOf } from './stamps.ts';

/** What earlier scans learned of one name. Each fact is checked before it is used again. */
interface Seen {
  path: BytePath;
  /** Its place in the table of stamps, or -1 if it has had no stamp. */
  row: number;
  /** The last scan that listed it with this entry. */
  listedIn: number;
  /** With a stamp, a file has an entry and a folder has none. */
  entry: Entry | undefined;
  children?: Seen[] | undefined;
  holdsGit?: boolean;
  ownRules?: Rules | undefined;
  /** Git was last asked about it as this kind of name under these rules, and answered `isIgnored`. */
  isFolder: boolean;
  rules: Rules | undefined;
  isIgnored: boolean;
  pinned: Entry | undefined;
  holdsPinned: boolean;
}

/** Returns the id of a file's bytes, having kept them if they are new. Nothing means no room for them. */
type Save = (path: BytePath, file: FileContent) => Promise<string | undefined>;

interface ScannerOptions {
  findIgnored: FindIgnored;
  /** Each repository's folder, with its ignore rules from outside its tree. No outer rule reaches into one. */
  excludes?: Map<BytePath, string>;
  /** Files that are listed whatever the ignore rules say. */
  pinned?: Listing;
  /** Files that are already saved. */
  known?: Map<BytePath, Known>;
}

const isDeep = (path: BytePath): boolean =>
  path.length > maxDepth && (path.length > maxPathBytes || path.split('/').length > maxDepth + 1);

/** Lists a folder that other processes may be changing, reading only files that changed since last time. */
export class Scanner {
  readonly #root: string;
  readonly #pinned: Listing;
  readonly #pinnedFolders: Set<BytePath>;
  readonly #findIgnored: FindIgnored;
  readonly #repositories = new Map<BytePath, Rules>();
  /** The known files that no scan has come to yet. */
  readonly #unmet = new Map<BytePath, Seen>();
  /** The names that have a row, less those that the last scan did not come to. */
  #stamped: Seen[];
  #table = new StampTable();
  /** The name of each row. */
  #rows: Seen[] = [];
  #scans = 0;
  #top: Seen;

  constructor(root: string, options: ScannerOptions) {
    const { excludes = new Map([['', '']]), pinned = new Map(), known = new Map() } = options;
    this.#root = root;
    this.#pinned = pinned;
    this.#pinnedFolders = foldersOf(pinned.keys());
    this.#findIgnored = options.findIgnored;
    for (const [folder, text] of excludes) {
      this.#repositories.set(folder, { folder, text: Buffer.from(text), outer: undefined });
      for (const path of [...foldersAbove(folder), folder]) this.#pinnedFolders.add(path);
    }
    for (const [path, file] of known) this.#unmet.set(path, this.#meet(path, file));
    this.#stamped = [...this.#unmet.values()];
    this.#top = this.#meet('');
  }

  /** In slices, the files whose bytes the next scan need not read while their stamps hold. */
  async *known(): AsyncGenerator<Array<[BytePath, Known]>> {
    for await (const some of inSlices(this.#stamped)) {
      yield some.flatMap(({ path, row, entry }): Array<[BytePath, Known]> => {
        const stamp = this.#table.at(row);
        return stamp && entry ? [[path, { mode: entry.mode, id: entry.id, ...stamp }]] : [];
      });
    }
  }

  /** Drops what is known, after a scan whose files were never stored. */
  forget(): void {
    this.#stamped = [];
    this.#dropIdleRows();
    this.#unmet.clear();
    this.#top = this.#meet('');
  }

  /** `tracked` files are listed even if they are ignored, as git does. */
  async scan(save: Save, tracked = new Set<BytePath>()): Promise<Scan> {
    const scan: Scan = { steady: [], fresh: [], forced: [], unsaved: new Map() };
    const trackedFolders = foldersOf(tracked);
    const pause = pacer();
    const now = Date.now();
    const round = ++this.#scans;
    const holds = await this.#table.check(this.#root);
    const stamped: Seen[] = [];
    let queue: Array<[Seen[], Rules]> = [[[this.#top], this.#repositories.get('') as Rules]];
    while (queue.length > 0) {
      const undecided: Array<Seen & Question> = [];
      for (const [names, rules] of queue) {
        for (const seen of names) {
          const isHeld = seen.row >= 0 && holds[seen.row] === 1;
          const paused = pause(isHeld ? 0.05 : 1);
          if (paused) await paused;
          const { path, pinned } = seen;
          if (pinned?.mode === modes.submodule) {
            scan.fresh.push({ path, entry: pinned });
            if (readFolder(this.#root, path)?.length) scan.unsaved.set(path, 'submodule');
            continue;
          }
          const stats = isHeld ? undefined : inspect(locate(this.#root, path));
          if (!stats && !isHeld) {
            if (readFile(this.#root, path) === 'unreadable') scan.unsaved.set(path, 'unreadable');
            continue;
          }
          const isFolder = stats ? stats.isDirectory() : !seen.entry;
          if (!(isFolder ? seen.holdsPinned : pinned)) {
            if (seen.isFolder !== isFolder || seen.rules !== rules) {
              undecided.push(Object.assign(seen, { isFolder, rules, isIgnored: false }));
              continue;
            }
            if (seen.isIgnored && !(isFolder ? trackedFolders : tracked).has(path)) continue;
            if (isDeep(path)) {
              scan.unsaved.set(path, 'deep');
              continue;
            }
            if (seen.isIgnored && !isFolder) scan.forced.push(path);
          }
          if (isFolder) {
            const children = stats ? this.#list(seen, stats, now) : seen.children;
            if (stats) await pause(children?.length);
            if (seen.row >= 0) stamped.push(seen);
            const own = this.#repositories.get(path);
            if (!children) scan.unsaved.set(path, 'unreadable');
            else queue.push([children, this.#rulesIn(seen, children, own ?? rules)]);
            if (seen.holdsGit && !own) scan.unsaved.set(`${path}/.git`, 'repository');
            continue;
          }
          if (stats) {
            const file = await readAnyFile(this.#root, path);
            if (file === 'unreadable') scan.unsaved.set(path, whyUnreadable(stats));
            if (!file || file === 'unreadable') continue;
            const id = await save(path, file);
            await pause(transferCost(file.bytes));
            if (!id) {
              scan.unsaved.set(path, 'full');
              continue;
            }
            seen.entry = { mode: file.mode, id };
            seen.listedIn = -1;
            this.#restamp(seen, stampOf(stats, now));
          }
          if (seen.entry) (seen.listedIn === round - 1 ? scan.steady : scan.fresh).push(seen as Listed);
          seen.listedIn = round;
          if (seen.row >= 0) stamped.push(seen);
        }
      }
      if (undecided.length === 0) break;
      const ignored = await this.#findIgnored(undecided);
      queue = [];
      for (const seen of undecided) {
        seen.isIgnored = ignored.has(seen.path);
        const last = queue.at(-1);
        if (last?.[1] === seen.rules) last[0].push(seen);
        else queue.push([[seen], seen.rules]);
      }
    }
    this.#stamped = stamped;
    this.#unmet.clear();
    if (this.#rows.length > 1.1 * stamped.length + 100) this.#dropIdleRows();
    return scan;
  }

  #restamp(seen: Seen, stamp: Stamp | undefined): void {
    if (seen.row >= 0) this.#table.set(seen.row, stamp);
    else if (stamp) {
      seen.row = this.#table.add(seen.path, stamp);
      this.#rows.push(seen);
    }
  }

  /** Names that are gone or ignored leave their rows behind, so the table is made anew without them. */
  #dropIdleRows(): void {
    const [table, rows] = [this.#table, this.#stamped.map(({ row }) => row)];
    for (const seen of this.#rows) seen.row = -1;
    [this.#table, this.#rows] = [new StampTable(), []];
    for (const [at, seen] of this.#stamped.entries()) this.#restamp(seen, table.at(rows[at] as number));
  }

  #meet(path: BytePath, known?: Known): Seen {
    const pinned = this.#pinned.get(path);
    const seen: Seen = {
      path,
      row: -1,
      listedIn: -1,
      entry: known && isSame(known, pinned) ? pinned : known,
      isFolder: false,
      rules: undefined,
      isIgnored: false,
      pinned,
      holdsPinned: this.#pinnedFolders.has(path),
    };
    this.#restamp(seen, known);
    return seen;
  }

  #list(folder: Seen, stats: Stats, now: number): Seen[] | undefined {
    const names = readFolder(this.#root, folder.path);
    if (names === 'unreadable') return undefined;
    const known = new Map(folder.children?.map((child) => [child.path, child]));
    folder.children = (names ?? []).filter(isSafePath).map((name) => {
      const path = childOf(folder.path, name);
      return known.get(path) ?? this.#unmet.get(path) ?? this.#meet(path);
    });
    folder.entry = undefined;
    folder.holdsGit = names?.includes('.git') ?? false;
    this.#restamp(folder, names && stampOf(stats, now));
    return folder.children;
  }

  #rulesIn(folder: Seen, children: Seen[], outer: Rules): Rules {
    const path = childOf(folder.path, '.gitignore');
    const file = children.some((child) => child.path === path) && readFile(this.#root, path);
    if (!file || file === 'unreadable' || file.mode === modes.link) return outer;
    const known = folder.ownRules;
    if (known && known.outer === outer && known.text.equals(file.bytes)) return known;
    folder.ownRules = { folder: folder.path, text: file.bytes, outer };
    return folder.ownRules;
  }
}
