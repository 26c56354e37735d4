import { join } from 'node:path';
import type { Snapshot, StoredBlob } from '@terret/protocol';
import { unsavedGitPaths } from './agent-git.ts';
import type { Host } from './cache.ts';
import type { LoadedChain } from './chain.ts';
import { gitIgnores } from './ignore-rules.ts';
import { LayerWriter } from './layer.ts';
import { compare, type Listing, modes, toFileChange } from './listing.ts';
import type { ObjectFormat } from './objects.ts';
import { type BytePath, foldersAbove, listPaths } from './paths.ts';
import { type Save, type Scan, Scanner } from './scanner.ts';
import { Tree } from './tree.ts';

export interface Checkpoint {
  snapshot: Snapshot;
  blobs: StoredBlob[];
  /** Sentences that name what could not be saved. */
  omitted: string[];
}

/** A workspace as of its last snapshot. */
export interface Saved {
  files: Listing;
  tree: Tree;
  git: Listing;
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
  readonly #stored: Set<string>;
  readonly #saved: Saved;

  constructor(host: Host, chain: LoadedChain, saved: Saved, root: string, privateDirectory: string) {
    const ignores = gitIgnores(host, privateDirectory, chain.base.exclude);
    this.#format = chain.base.format;
    this.#files = new Scanner(root, chain.filesAt(0), ignores);
    this.#git = new Scanner(join(root, '.git'), new Map(), unsavedGitPaths);
    this.#stored = new Set(chain.savedIds());
    this.#saved = saved;
  }

  /** Notes the state of the files just written, so that the first checkpoint need not read them. */
  async begin(): Promise<void> {
    await this.#files.scan(this.#saved.files);
  }

  /** A checkpoint counts as made once `keep` has taken it. After a failure, the next one covers both. */
  async next(keep: (checkpoint: Checkpoint) => Promise<void>): Promise<Checkpoint> {
    try {
      return await this.#next(keep);
    } catch (error) {
      this.#files.forget();
      this.#git.forget();
      this.#saved.tree = new Tree(this.#format, this.#saved.files);
      throw error;
    }
  }

  async #next(keep: (checkpoint: Checkpoint) => Promise<void>): Promise<Checkpoint> {
    const saved = this.#saved;
    const writer = new LayerWriter(this.#format);
    const saveOver =
      (previous: Listing): Save =>
      (path: BytePath, { bytes }) =>
        writer.add(path, bytes, (id) => id === previous.get(path)?.id || this.#stored.has(id));

    // Git writes objects before the names for them. Scanned twice, no name is saved without its objects.
    const names = keepUnreadable(await this.#git.scan(saveOver(saved.git)), saved.git);
    const objects = keepUnreadable(await this.#git.scan(saveOver(saved.git)), saved.git);
    const git: Listing = new Map(
      [...names, ...objects.entries().filter(([path]) => path.startsWith('objects/'))].filter(
        ([, { mode }]) => mode !== modes.link,
      ),
    );
    const scan = await this.#files.scan(saveOver(saved.files));
    const files = keepUnreadable(scan, saved.files);

    const differences = compare(saved.files, files);
    const gitDifferences = compare(saved.git, git);
    const blobs = await writer.finish(differences, gitDifferences);
    saved.tree.update(differences);
    const changes = differences.slice(0, maxListedChanges).map(toFileChange);
    const snapshot = { tree: saved.tree.id(), blobs: blobs.map(({ hash }) => hash), changes, state: {} };
    const omitted = `Files that cannot be read or are over 256 MB are not saved: ${listPaths(scan.unreadable)}.`;
    const checkpoint = { snapshot, blobs, omitted: scan.unreadable.length > 0 ? [omitted] : [] };
    await keep(checkpoint);
    saved.files = files;
    saved.git = git;
    for (const { after } of [...differences, ...gitDifferences]) if (after) this.#stored.add(after.id);
    return checkpoint;
  }
}
