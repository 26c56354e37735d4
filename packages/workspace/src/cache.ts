import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { crc32 } from 'node:zlib';
import { sha256 } from '@terret/protocol';
import { hasCode, ifPresent, inspect } from './files.ts';
import type { Environment } from './git.ts';
import { removeTree } from './remove.ts';

/** What every operation needs from the machine. */
export interface Host {
  cache: Cache;
  environment: Environment | undefined;
}

type Shelf = 'history' | 'notes' | 'spares' | 'scratch';

const day = 86_400_000;
const lifetimes: Record<Shelf, number> = { history: 7 * day, notes: 7 * day, spares: 2 * day, scratch: day };

const checksumLength = 8;
const checksumOf = (key: string, text: string | Buffer): string =>
  crc32(text, crc32(key)).toString(16).padStart(checksumLength, '0');

/** Shared by processes without locks: an item is built in scratch, and appears whole by a rename. */
export class Cache {
  readonly #directory: string;

  constructor(directory: string) {
    this.#directory = resolve(directory);
  }

  /** Where an item belongs. Asking counts as a use, which keeps it from being pruned. */
  path(shelf: Shelf, key: string): string {
    const isNew = fs.mkdirSync(join(this.#directory, shelf), { recursive: true, mode: 0o700 });
    // The cache may lie inside a folder that is being captured.
    if (isNew) fs.writeFileSync(join(this.#directory, '.gitignore'), '*\n', { flag: 'a' });
    const path = join(this.#directory, shelf, sha256(key).slice(0, 32));
    ifPresent(() => fs.utimesSync(path, new Date(), new Date()));
    return path;
  }

  scratch(): { path: string } & AsyncDisposable {
    const path = this.path('scratch', randomUUID());
    fs.mkdirSync(path);
    return { path: fs.realpathSync(path), [Symbol.asyncDispose]: () => removeTree(path) };
  }

  /** Moves a finished folder into place, unless another process was first. */
  publish(folder: string, path: string): void {
    try {
      fs.renameSync(folder, path);
    } catch (error) {
      if (!hasCode(error, 'ENOTEMPTY', 'EEXIST')) throw error;
    }
  }

  /** A note only saves work, so one that is damaged or cut short counts as missing. */
  readNote<T>(key: string): T | undefined {
    const bytes = ifPresent(() => fs.readFileSync(this.path('notes', key)));
    const text = bytes?.subarray(checksumLength);
    if (!text || bytes?.toString('latin1', 0, checksumLength) !== checksumOf(key, text)) return undefined;
    return JSON.parse(text.toString());
  }

  writeNote(key: string, value: unknown): void {
    const draft = this.path('scratch', randomUUID());
    const text = JSON.stringify(value);
    fs.writeFileSync(draft, checksumOf(key, text) + text);
    fs.renameSync(draft, this.path('notes', key));
  }

  /** Takes an item off its shelf in one step, and removes it. */
  async discard(path: string): Promise<void> {
    await using bin = this.scratch();
    ifPresent(() => fs.renameSync(path, join(bin.path, 'item')));
  }

  /** Removes what has not been used for a while. */
  async prune(): Promise<void> {
    for (const [shelf, lifetime] of Object.entries(lifetimes)) {
      for (const name of ifPresent(() => fs.readdirSync(join(this.#directory, shelf))) ?? []) {
        const path = join(this.#directory, shelf, name);
        const stats = inspect(path);
        if (stats && stats.mtimeMs <= Date.now() - lifetime) await this.discard(path);
      }
    }
  }
}
