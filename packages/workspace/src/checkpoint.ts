import { type Snapshot, type StoredBlob, TerretError } from '@terret/protocol';
import { gitPrefix } from './agent-git.ts';
import { linksOf } from './base.ts';
import type { Cache, Host } from './cache.ts';
import type { LoadedChain } from './chain.ts';
import { ChangedFiles } from './changed-files.ts';
import { inSlices, readFolder } from './files.ts';
import { GitFolder, type Keep } from './git-folder.ts';
import { gitIgnores } from './ignore-rules.ts';
import { keepRoot } from './kept.ts';
import { LayerWriter } from './layer.ts';
import { largeTree, maxListedChanges } from './limits.ts';
import { compare, type Difference, isSame, type Listing, toFileChange } from './listing.ts';
import type { ObjectFormat } from './objects.ts';
import { type BytePath, isWithin, toBytePath } from './paths.ts';
import { differencesOf, filesOf, type Scan } from './scan.ts';
import { Scanner } from './scanner.ts';
import type { Spool } from './spool.ts';
import type { Known } from './stamps.ts';
import { type Links, Tree } from './tree.ts';
import { trustIndex } from './trust-index.ts';
import { describeUnsaved } from './unsaved.ts';
import { remembering, type Verdicts } from './verdicts.ts';

export interface Checkpoint {
  snapshot: Snapshot;
  blobs: StoredBlob[];
  /** Sentences that name what is in the workspace now and is not saved. */
  omitted: string[];
}

/** A workspace as it was restored. */
interface Start {
  root: string;
  /** For private files. */
  directory: string;
  spool: Spool;
  files: Listing;
  tree: Tree;
  /** For each repository, the saved files of its `.git`, and the lines of its index that were saved. */
  git: Listing[];
  forced: Array<Buffer | undefined>;
  known: Map<BytePath, Known>;
  verdicts: Verdicts;
}

/** Makes the snapshots that extend one chain. It runs no program in the workspace and reads no config there. */
export class Checkpointer {
  readonly changed: ChangedFiles;
  readonly #verdicts: Verdicts;
  readonly #cache: Cache;
  readonly #format: ObjectFormat;
  readonly #base: Listing;
  readonly #links: Links;
  readonly #dependencies: BytePath[];
  readonly #scanner: Scanner;
  readonly #gitFolders: GitFolder[];
  readonly #root: string;
  readonly #spool: Spool;
  /** No id is stored twice, which also keeps splices from forming a circle. */
  readonly #stored: Set<string>;
  /** As of the last snapshot. */
  readonly #files: Listing;
  #tree: Tree;

  constructor(host: Host, chain: LoadedChain, start: Start) {
    const { root, directory, spool, files, known } = start;
    const { base, repositories } = chain;
    for (const [path, file] of known) if (!isSame(file, files.get(path))) known.delete(path);
    this.#verdicts = start.verdicts;
    this.#cache = host.cache;
    this.#format = base.format;
    this.#base = chain.filesAt(0);
    this.#links = linksOf(base);
    this.#dependencies = base.dependencies.map(toBytePath);
    this.#root = root;
    this.#spool = spool;
    this.#files = files;
    this.#tree = start.tree;
    this.#scanner = new Scanner(root, {
      findIgnored: remembering(gitIgnores(host, directory), this.#verdicts),
      excludes: new Map(repositories.map(({ path, exclude }) => [path, exclude])),
      pinned: this.#base,
      known,
    });
    this.#gitFolders = repositories.map(
      ({ path }, index) => new GitFolder(root, path, start.git[index] as Listing, start.forced[index]),
    );
    this.#stored = new Set(chain.savedIds());
    for (const { id } of this.#base.values()) this.#stored.add(id);
    this.changed = new ChangedFiles(
      chain.baseIndex ? chain.filesAt(chain.baseIndex) : this.#base,
      files,
      spool,
    );
  }

  /** Moves the workspace into a folder, with what the last checkpoint knew of its files. */
  async keep(folder: string): Promise<void> {
    if (this.#base.size >= largeTree) trustIndex(this.#root, this.#format, this.#files);
    await keepRoot(this.#root, this.#scanner.known(), this.#verdicts, folder);
  }

  /** After a failure, the next checkpoint covers this one's changes too. */
  async next(): Promise<Checkpoint> {
    try {
      return await this.#next();
    } catch (error) {
      for (const scanner of [this.#scanner, ...this.#gitFolders]) scanner.forget();
      this.#tree = new Tree(this.#format, this.#files, this.#links);
      throw error;
    }
  }

  async #next(): Promise<Checkpoint> {
    const writer = new LayerWriter(this.#cache, this.#format);
    // The files come first, because they matter most if the layer fills up.
    const scan = await this.#scanFiles(writer);
    const keep: Keep = (bytes, saved) => writer.add(bytes, (id) => id === saved?.id || this.#stored.has(id));
    const git: Listing[] = [];
    for (const folder of this.#gitFolders) git.push(await folder.scan(keep, scan.forced, scan.unsaved));
    // Otherwise a workspace that was swept away would be saved as one with every file deleted.
    if (!readFolder(this.#root, '')) {
      throw new TerretError('wrong_state', `The workspace ${this.#root} is gone. Open its chain again.`);
    }

    const differences = await differencesOf(scan, this.#files);
    const gitDifferences = this.#gitFolders.flatMap(({ saved }, index) =>
      compare(saved, git[index] as Listing).map((it) => ({ ...it, path: gitPrefix(index) + it.path })),
    );
    const blobs = await writer.finish(differences, gitDifferences);
    const tree = await this.#tree.advance(differences);
    const changes = differences.slice(0, maxListedChanges).map(toFileChange);
    const state = { changedFiles: this.changed.countAfter(differences) };
    const snapshot = { tree, blobs: blobs.map(({ hash }) => hash), changes, state };
    await this.#spool.append(snapshot, blobs);
    await this.#remember(differences);
    for (const [index, folder] of this.#gitFolders.entries()) folder.saved = git[index] as Listing;
    for (const { after } of gitDifferences) if (after) this.#stored.add(after.id);
    return { snapshot, blobs, omitted: describeUnsaved('Not saved', scan.unsaved) };
  }

  async #remember(differences: Difference[]): Promise<void> {
    for await (const some of inSlices(differences)) {
      this.changed.update(some);
      for (const { path, after } of some) {
        if (after) this.#stored.add(after.id);
        if (after) this.#files.set(path, after);
        else this.#files.delete(path);
      }
    }
  }

  async #scanFiles(writer: LayerWriter): Promise<Scan> {
    const tracked = new Set<BytePath>();
    for (const folder of this.#gitFolders) {
      folder.readIndex(this.#format, this.#base);
      for (const path of folder.tracked.keys()) tracked.add(path);
    }
    const scan = await this.#scanner.scan(async (path, { bytes }) => {
      const before = this.#files.get(path);
      const previous = before && {
        id: before.id,
        read: () => this.#spool.exchange(this.#format, path, before, bytes),
      };
      const id = await writer.add(bytes, (id) => this.#stored.has(id), previous);
      if (id && id !== this.#base.get(path)?.id) this.changed.note(id, bytes);
      return id;
    }, tracked);
    // A sandbox may show a dependency folder to the agent alone.
    const shown = [...tracked].filter((path) => this.#dependencies.some((folder) => isWithin(path, folder)));
    const files = shown.length > 0 ? filesOf(scan) : undefined;
    for (const path of shown) if (!files?.has(path)) scan.unsaved.set(path, 'dependency');
    return scan;
  }
}
