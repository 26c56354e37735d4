import { baseIndexOf, type LoadBlob, type Snapshot, TerretError } from '@terret/protocol';
import { type Base, linksOf, type Repository, readBase, repositoriesOf } from './base.ts';
import type { Host } from './cache.ts';
import { privateGit, readObjects } from './git.ts';
import { type CachedHistory, joinHeads, loadHistory } from './history.ts';
import type { Content, Layer } from './layer.ts';
import { maxFileBytes } from './limits.ts';
import { type Entry, hasContent, type Listing } from './listing.ts';
import {
  altered,
  checkedAgainst,
  damaged,
  decompress,
  decompressInPieces,
  objectId,
  type Pieces,
} from './objects.ts';
import { readLayers } from './read-layers.ts';
import { applySplice } from './splice.ts';
import { Tape } from './tape.ts';
import { Tree } from './tree.ts';

/** A session's snapshots, and a way to read their blobs. */
export interface Chain {
  /** The base first. Any prefix of a chain is a chain. */
  snapshots: Snapshot[];
  load: LoadBlob;
}

/** A repository, with its history at hand. */
export type Loaded = Repository & { cached: CachedHistory | undefined };

/** Fewer compressed bytes than this unpack to 32 MB at most. */
const leastStreamed = 32_000;

function fold(listing: Listing, changes: Layer['files']): void {
  for (const [path, entry] of changes) {
    if (entry) listing.set(path, entry);
    else listing.delete(path);
  }
}

/** A chain, read and checked. It may come from an imported file, so nothing in it is taken on trust. */
export class LoadedChain {
  readonly #host: Host;
  readonly #layers: Layer[];
  readonly #tape: Tape;
  readonly #contents: Map<string, Content>;
  /** The files of every repository's last commit. */
  readonly #head: Listing;
  readonly base: Base;
  /** The root's first. */
  readonly repositories: Loaded[];
  readonly snapshots: Snapshot[];
  /** The snapshot that the agent's changes are counted from. */
  readonly baseIndex: number;
  readonly last: number;

  private constructor(
    host: Host,
    chain: Chain,
    base: Base,
    { layers, contents }: Awaited<ReturnType<typeof readLayers>>,
    repositories: Loaded[],
    tape: Tape,
  ) {
    this.#tape = tape;
    this.#host = host;
    this.snapshots = [...chain.snapshots];
    this.baseIndex = baseIndexOf(chain.snapshots);
    this.#layers = layers;
    this.base = base;
    this.repositories = repositories;
    this.#head = joinHeads(repositories).head;
    this.last = layers.length - 1;
    this.#contents = contents;
  }

  static async read(host: Host, chain: Chain): Promise<LoadedChain> {
    const { snapshots, load } = chain;
    const base = readBase(snapshots[0]);
    const rest = [...(snapshots[0]?.blobs ?? [])];
    const repositories: Loaded[] = [];
    for (const repository of repositoriesOf(base)) {
      const { history } = repository;
      const cached =
        history && (await loadHistory(host, base.format, history, rest.splice(0, history.blobs), load));
      repositories.push({ ...repository, cached });
    }
    const tape = new Tape(host.cache);
    const lists = snapshots.map(({ blobs }, index) => (index === 0 ? rest : blobs));
    const layers = await readLayers(host.cache, tape, lists, load);
    return new LoadedChain(host, chain, base, layers, repositories, tape);
  }

  filesAt(index: number): Listing {
    if (!this.#layers[index]) {
      throw new TerretError('not_found', `There is no snapshot ${index}. Choose from 0 to ${this.last}.`);
    }
    const listing: Listing = new Map(this.#head);
    for (const layer of this.#layers.slice(0, index + 1)) fold(listing, layer.files);
    return listing;
  }

  /** The files at a snapshot, once they are known to be the tree that it names. */
  verifiedAt(index: number): { files: Listing; tree: Tree } {
    const files = this.filesAt(index);
    const tree = new Tree(this.base.format, files, linksOf(this.base), this.repositories[0]?.cached?.outline);
    if (tree.id() !== this.snapshots[index]?.tree)
      throw damaged(`snapshot ${index} does not match its tree id`);
    return { files, tree };
  }

  /** The saved files of the agent's `.git` folders, at a snapshot. */
  gitFilesAt(index: number, initial: Listing): Listing {
    const listing = new Map(initial);
    for (const layer of this.#layers.slice(0, index + 1)) fold(listing, layer.git);
    return listing;
  }

  /** The ids of the contents that layers hold. */
  savedIds(): Iterable<string> {
    return this.#contents.keys();
  }

  /** Whether a layer holds this content. Any other is in a history, if anywhere. */
  isSaved(id: string): boolean {
    return this.#contents.has(id);
  }

  /** Returns a reader for the bytes of these entries, at the cost of at most one process for each repository. */
  async contentsOf(entries: Array<Entry | undefined>): Promise<(entry: Entry) => Buffer> {
    const origins = new Set(entries.filter(hasContent).map(({ id }) => this.#trace(id).origin));
    const committed = await this.#readCommitted([...origins].filter((id) => !this.#contents.has(id)));
    return ({ id }) => {
      const { origin, edits } = this.#trace(id);
      const saved = this.#contents.get(origin);
      let bytes = saved ? decompress(this.#tape.read(saved)) : committed.get(origin);
      for (const { splice, ...middle } of edits.reverse()) {
        if (bytes && splice && bytes.length <= maxFileBytes)
          bytes = applySplice(bytes, splice, decompress(this.#tape.read(middle)));
      }
      if (bytes && objectId(this.base.format, 'blob', bytes) === id) return bytes;
      throw altered(id);
    };
  }

  /**
   * A file that may be too large to hold or to unpack at one go, in pieces. Gives nothing for a small one,
   * or one that is not stored whole in a layer. The pieces end in an error unless they have the file's id.
   */
  async piecesOf({ id }: Entry): Promise<Pieces | undefined> {
    const saved = this.#contents.get(id);
    if (!saved || saved.splice || saved.length < leastStreamed) return undefined;
    const unpack = (): AsyncIterable<Buffer> => decompressInPieces(this.#tape.pieces(saved));
    // An id begins with the size, which only unpacking tells.
    let size = 0;
    for await (const piece of unpack()) size += piece.length;
    return { size, pieces: checkedAgainst(this.base.format, id, size, unpack()) };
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
    for (const { cached } of this.repositories) {
      const missing = ids.filter((id) => !found.has(id));
      if (!cached || missing.length === 0) continue;
      const git = privateGit(this.#host.environment, cached.directory);
      for (const [id, bytes] of await readObjects(git, missing)) found.set(id, bytes);
    }
    return found;
  }
}
