import { pacer, transferCost } from './files.ts';
import { compare, type Difference, type Entry, hasContent, isSame, type Listing } from './listing.ts';
import { toBytePath } from './paths.ts';
import type { Spool } from './spool.ts';

const none: string[] = [];

/** The files that differ from the base. It searches each version of a file once, however long the chain. */
export class ChangedFiles {
  readonly #base: Listing;
  readonly #spool: Spool;
  /** Its owner keeps these up to date, and calls `update`. */
  readonly #files: Listing;
  /** Made at the first search. A session with no secrets never asks for one. */
  #changed: Listing | undefined;
  #count: number;
  /** The values last asked for, and which of them each searched id holds. */
  #values: string[] = [];
  readonly #found = new Map<string, string[]>();

  constructor(base: Listing, files: Listing, spool: Spool) {
    this.#base = base;
    this.#spool = spool;
    this.#files = files;
    this.#count = compare(base, files).length;
  }

  /** How many files will differ from the base after these changes, deleted ones included. */
  countAfter(differences: Difference[]): number {
    let count = this.#count;
    for (const { path, before, after } of differences) {
      const first = this.#base.get(path);
      count += Number(isSame(before, first)) - Number(isSame(after, first));
    }
    return count;
  }

  update(differences: Difference[]): void {
    this.#count = this.countAfter(differences);
    if (!this.#changed) return;
    for (const { path, after } of differences) {
      if (hasContent(after) && !isSame(after, this.#base.get(path))) this.#changed.set(path, after);
      else this.#changed.delete(path);
    }
  }

  /** Searches bytes while a checkpoint has them at hand, for the values that will be asked for again. */
  note(id: string, bytes: Buffer): void {
    if (this.#values.length === 0 || this.#found.has(id)) return;
    const found = this.#values.filter((value) => bytes.includes(value));
    this.#found.set(id, found.length > 0 ? found : none);
  }

  /** Which values occur in these files or in their names. */
  async find(asked: string[]): Promise<string[]> {
    const values = asked.filter((value) => value !== '');
    if (values.length === 0) return [];
    if (JSON.stringify(values) !== JSON.stringify(this.#values)) this.#found.clear();
    this.#values = values;
    if (!this.#changed) {
      const differences = compare(this.#base, this.#files);
      this.#changed = new Map(
        differences.flatMap(({ path, after }) => (hasContent(after) ? [[path, after]] : [])),
      );
    }
    const names = values.map(toBytePath);
    const present = new Set<string>();
    const unread: Entry[] = [];
    const pause = pacer();
    const count = (id: string): void => {
      for (const value of this.#found.get(id) ?? none) present.add(value);
    };
    for (const [path, entry] of this.#changed) {
      for (const [at, name] of names.entries()) if (path.includes(name)) present.add(values[at] as string);
      if (this.#found.has(entry.id)) count(entry.id);
      else unread.push(entry);
      const paused = pause(0.1);
      if (paused) await paused;
    }
    if (unread.length > 0) {
      const read = await (await this.#spool.read()).contentsOf(unread);
      for (const entry of unread) {
        const bytes = read(entry);
        this.note(entry.id, bytes);
        count(entry.id);
        await pause(transferCost(bytes));
      }
    }
    return values.filter((value) => present.has(value));
  }
}
