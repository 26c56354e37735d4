import fs from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Snapshot, type StoredBlob, sha256 } from '@terret/protocol';
import type { Host } from './cache.ts';
import { type Chain, LoadedChain } from './chain.ts';
import { ifPresent } from './files.ts';
import type { Entry } from './listing.ts';
import { type ObjectFormat, objectId } from './objects.ts';
import type { BytePath } from './paths.ts';

/** An open workspace's chain. It keeps new blobs on disk, because the caller may not have stored them yet. */
export class Spool {
  readonly #host: Host;
  readonly #directory: string;
  readonly #chain: Chain;
  readonly #made = new Set<string>();
  #loaded: WeakRef<LoadedChain> | undefined;

  constructor(host: Host, opened: Chain, directory: string) {
    this.#host = host;
    this.#directory = directory;
    this.#chain = {
      snapshots: [...opened.snapshots],
      load: (hash) => (this.#made.has(hash) ? readFile(join(directory, hash)) : opened.load(hash)),
    };
  }

  async append(snapshot: Snapshot, blobs: StoredBlob[]): Promise<void> {
    for (const { hash, bytes } of blobs) {
      await writeFile(join(this.#directory, hash), bytes);
      this.#made.add(hash);
    }
    this.#chain.snapshots.push(snapshot);
    this.#loaded = undefined;
  }

  async read(): Promise<LoadedChain> {
    const chain = this.#loaded?.deref() ?? (await LoadedChain.read(this.#host, this.#chain));
    this.#loaded = new WeakRef(chain);
    return chain;
  }

  /** Returns a file's saved bytes, and keeps its `next` ones at hand: a file that changed will change again. */
  async exchange(format: ObjectFormat, path: BytePath, saved: Entry, next: Buffer): Promise<Buffer> {
    const copy = join(this.#directory, `latest-${sha256(path)}`);
    const kept = ifPresent(() => fs.readFileSync(copy));
    await writeFile(copy, next);
    if (kept && objectId(format, 'blob', kept) === saved.id) return kept;
    return (await (await this.read()).contentsOf([saved]))(saved);
  }
}
