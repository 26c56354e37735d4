import { type LoadBlob, type Snapshot, TerretError } from '@terret/protocol';
import { type Base, readBase } from './base.ts';
import type { Host } from './cache.ts';
import { privateGit } from './git.ts';
import { type CachedHistory, loadHistory } from './history.ts';
import { type Content, type Layer, loadAll, readLayer } from './layer.ts';
import { type Entry, hasContent, type Listing } from './listing.ts';
import { damaged, decompress, maxFileBytes, objectId } from './objects.ts';
import { applySplice } from './splice.ts';
import { Tree } from './tree.ts';

/** A session's snapshots, and a way to read their blobs. */
export interface Chain {
  /** The base first. Any prefix of a chain is a chain. */
  snapshots: Snapshot[];
  load: LoadBlob;
}

function fold(listing: Listing, changes: Layer['files']): void {
  for (const [path, entry] of changes) {
    if (entry) listing.set(path, entry);
    else listing.delete(path);
  }
}

/** A chain, read and checked. It may come from an imported file, so nothing in it is taken on trust. */
export class LoadedChain {
  readonly #host: Host;
  readonly #snapshots: Snapshot[];
  readonly #layers: Layer[];
  readonly #contents = new Map<string, Content>();
  readonly base: Base;
  readonly cached: CachedHistory | undefined;
  readonly last: number;

  private constructor(host: Host, chain: Chain, base: Base, layers: Layer[], cached?: CachedHistory) {
    this.#host = host;
    this.#snapshots = chain.snapshots;
    this.#layers = layers;
    this.base = base;
    this.cached = cached;
    this.last = layers.length - 1;
    for (const layer of layers) for (const [id, content] of layer.contents) this.#contents.set(id, content);
  }

  static async read(host: Host, chain: Chain): Promise<LoadedChain> {
    const { snapshots, load } = chain;
    const base = readBase(snapshots[0]);
    const packBlobs = snapshots[0]?.blobs.slice(0, base.history?.blobs ?? 0) ?? [];
    const cached = base.history && (await loadHistory(host, base.format, base.history, packBlobs, load));
    const layers: Layer[] = [];
    for (const [index, { blobs }] of snapshots.entries()) {
      layers.push(readLayer(await loadAll(blobs.slice(index === 0 ? packBlobs.length : 0), load)));
    }
    return new LoadedChain(host, chain, base, layers, cached);
  }

  filesAt(index: number): Listing {
    if (!this.#layers[index]) {
      throw new TerretError('not_found', `There is no snapshot ${index}. Choose from 0 to ${this.last}.`);
    }
    const listing: Listing = new Map(this.cached?.head);
    for (const layer of this.#layers.slice(0, index + 1)) fold(listing, layer.files);
    return listing;
  }

  /** The files at a snapshot, once they are known to be the tree that it names. */
  verifiedAt(index: number): { files: Listing; tree: Tree } {
    const files = this.filesAt(index);
    const tree = new Tree(this.base.format, files);
    if (tree.id() !== this.#snapshots[index]?.tree)
      throw damaged(`snapshot ${index} does not match its tree id`);
    return { files, tree };
  }

  /** The saved files of the agent's `.git`, at the last snapshot. */
  gitFiles(initial: Listing): Listing {
    const listing = new Map(initial);
    for (const layer of this.#layers) fold(listing, layer.git);
    return listing;
  }

  /** The ids of the contents that layers hold. */
  savedIds(): Iterable<string> {
    return this.#contents.keys();
  }

  /** Returns a reader for the bytes of these entries, at the cost of at most one process. */
  async contentsOf(entries: Array<Entry | undefined>): Promise<(entry: Entry) => Buffer> {
    const origins = new Set(entries.filter(hasContent).map(({ id }) => this.#trace(id).origin));
    const committed = await this.#readCommitted([...origins].filter((id) => !this.#contents.has(id)));
    return ({ id }) => {
      const { origin, edits } = this.#trace(id);
      const saved = this.#contents.get(origin);
      let bytes = saved ? decompress(saved.bytes) : committed.get(origin);
      for (const { splice, bytes: middle } of edits.reverse()) {
        if (bytes && splice && bytes.length <= maxFileBytes)
          bytes = applySplice(bytes, splice, decompress(middle));
      }
      if (bytes && objectId(this.base.format, 'blob', bytes) === id) return bytes;
      throw damaged(`the file with id ${id} is missing or altered`);
    };
  }

  /** Follows splices back to a file that is stored whole. */
  #trace(id: string): { origin: string; edits: Content[] } {
    const edits: Content[] = [];
    let origin = id;
    for (let edit = this.#contents.get(id); edit?.splice; edit = this.#contents.get(origin)) {
      if (edits.push(edit) > this.#contents.size) throw damaged(`the file with id ${id} is built on itself`);
      origin = edit.splice.of;
    }
    return { origin, edits };
  }

  async #readCommitted(ids: string[]): Promise<Map<string, Buffer>> {
    const found = new Map<string, Buffer>();
    if (!this.cached || ids.length === 0) return found;
    const git = privateGit(this.#host.environment, this.cached.directory);
    const { stdout } = await git(['cat-file', '--batch=%(objectsize)', '--buffer'], {
      input: ids.join('\n'),
    });
    let offset = 0;
    for (const id of ids) {
      const start = stdout.indexOf('\n', offset) + 1;
      const size = Number(stdout.toString('latin1', offset, start));
      if (Number.isNaN(size)) break;
      found.set(id, stdout.subarray(start, start + size));
      offset = start + size + 1;
    }
    return found;
  }
}
