import { join } from 'node:path';
import { type Snapshot, type StoredBlob, TerretError } from '@terret/protocol';
import { unsavedGitPaths } from './agent-git.ts';
import type { Host } from './cache.ts';
import type { LoadedChain } from './chain.ts';
import { readFolder } from './files.ts';
import { gitIgnores } from './ignore-rules.ts';
import { LayerWriter } from './layer.ts';
import { compare, isSame, type Listing, modes, toFileChange } from './listing.ts';
import type { ObjectFormat } from './objects.ts';
import { type BytePath, foldersAbove, listPaths } from './paths.ts';
import { type Save, type Scan, Scanner } from './scanner.ts';
import type { Spool } from './spool.ts';
import type { Known } from './stamps.ts';
import { Tree } from './tree.ts';

export interface Checkpoint {
  snapshot: Snapshot;
  blobs: StoredBlob[];
  /** Sentences that name what could not be saved. */
  omitted: string[];
}

/** A workspace as of its last snapshot. */
interface Saved {
  files: Listing;
  tree: Tree;
  git: Listing;
}

interface Start {
  root: string;
  /** For private files. */
  directory: string;
  spool: Spool;
  saved: Saved;
  known: Map<BytePath, Known>;
}

const maxListedChanges = 1000;

/** What cannot be read has not been deleted, so it stays as it was last saved. */
function keepUnreadable({ files, unreadable }: Scan, previous: Listing): Listing {
  if (unreadable.length === 0) return files;
  const blocked = new Set(unreadable);
  for (const [path, entry] of previous) {
    const above = foldersAbove(path);
    if (['', ...above, path].some((place) => blocked.has(place))) files.set(path, entry);
  }
  return files;
}

/** Makes the snapshots that extend one chain. It runs no program in the workspace and reads no config there. */
export class Checkpointer {
  readonly #format: ObjectFormat;
  readonly #files: Scanner;
  readonly #git: Scanner;
  readonly #root: string;
  readonly #spool: Spool;
  /** No id is stored twice, which also keeps splices from forming a circle. */
  readonly #stored: Set<string>;
  readonly #saved: Saved;

  constructor(host: Host, chain: LoadedChain, { root, directory, spool, saved, known }: Start) {
    const base = chain.filesAt(0);
    for (const [path, file] of known) if (!isSame(file, saved.files.get(path))) known.delete(path);
    this.#format = chain.base.format;
    this.#root = root;
    this.#spool = spool;
    this.#files = new Scanner(root, base, gitIgnores(host, directory, chain.base.exclude), known);
    this.#git = new Scanner(join(root, '.git'), new Map(), unsavedGitPaths);
    this.#stored = new Set(chain.savedIds());
    for (const { id } of base.values()) this.#stored.add(id);
    this.#saved = saved;
  }

  /** After a failure, the next checkpoint covers this one's changes too. */
  async next(): Promise<Checkpoint> {
    try {
      return await this.#next();
    } catch (error) {
      this.#files.forget();
      this.#git.forget();
      this.#saved.tree = new Tree(this.#format, this.#saved.files);
      throw error;
    }
  }

  async #next(): Promise<Checkpoint> {
    const saved = this.#saved;
    const writer = new LayerWriter(this.#format);
    const git = await this.#scanGit(writer);
    const scan = await this.#files.scan((path, { bytes }) => {
      const before = saved.files.get(path);
      const previous = before && {
        id: before.id,
        read: () => this.#spool.exchange(this.#format, path, before, bytes),
      };
      return writer.add(path, bytes, (id) => this.#stored.has(id), previous);
    });
    // Otherwise a workspace that was swept away would be saved as one with every file deleted.
    if (!readFolder(this.#root, '')) {
      throw new TerretError('wrong_state', `The workspace ${this.#root} is gone. Open its chain again.`);
    }
    const files = keepUnreadable(scan, saved.files);

    const differences = compare(saved.files, files);
    const gitDifferences = compare(saved.git, git);
    const blobs = await writer.finish(differences, gitDifferences);
    saved.tree.update(differences);
    const changes = differences.slice(0, maxListedChanges).map(toFileChange);
    const snapshot = { tree: saved.tree.id(), blobs: blobs.map(({ hash }) => hash), changes, state: {} };
    const omitted = `Files that cannot be read or are over 256 MB are not saved: ${listPaths(scan.unreadable)}.`;
    await this.#spool.append(snapshot, blobs);
    saved.files = files;
    saved.git = git;
    for (const { after } of [...differences, ...gitDifferences]) if (after) this.#stored.add(after.id);
    return { snapshot, blobs, omitted: scan.unreadable.length > 0 ? [omitted] : [] };
  }

  async #scanGit(writer: LayerWriter): Promise<Listing> {
    const previous = this.#saved.git;
    const save: Save = (path, { bytes }) =>
      writer.add(path, bytes, (id) => id === previous.get(path)?.id || this.#stored.has(id));
    // Git writes objects before the names for them. Scanned twice, no name is saved without its objects.
    const git = keepUnreadable(await this.#git.scan(save), previous);
    for (const [path, entry] of (await this.#git.scan(save)).files) {
      if (path.startsWith('objects/')) git.set(path, entry);
    }
    for (const [path, { mode }] of git) if (mode === modes.link) git.delete(path);
    if (git.has('HEAD')) return git;
    // It is no repository now, so the last one stands. What was just read is not stored.
    this.#git.forget();
    return previous;
  }
}
