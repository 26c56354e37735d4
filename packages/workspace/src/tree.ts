import { pacer } from './files.ts';
import { compare, type Difference, type Entry, type Listing, modes } from './listing.ts';
import { damaged, type ObjectFormat, objectId } from './objects.ts';
import { type BytePath, childOf, listPaths, nameOf, parentOf } from './paths.ts';

interface Folder {
  /** A folder's name ends in a slash, which makes plain string order git's order. */
  children: Map<BytePath, Entry | Folder | Unopened>;
  /** Absent from a folder in which something has changed, and from every folder above it. */
  id?: string | undefined;
}

/** A folder of the outline in which nothing has changed. */
interface Unopened {
  id: string;
}

/** The repositories inside a tree, each with the commit that it was at and that commit's tree. */
export type Links = Map<BytePath, { commit: string; tree?: string }>;

/** Files whose folders are already hashed. A tree that is much like them starts from here. */
export interface Outline {
  files: Listing;
  /** The paths of `files`, in order, so that those below one folder stand together. */
  paths: BytePath[];
  ids: Map<BytePath, string>;
}

/** The position of the first path that does not sort before `key`. */
function seek(paths: BytePath[], key: BytePath): number {
  let [low, high] = [0, paths.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((paths[middle] as BytePath) < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

function childrenIn({ files, paths, ids }: Outline, folder: BytePath): Folder['children'] {
  const children: Folder['children'] = new Map();
  const prefix = folder && `${folder}/`;
  for (let at = seek(paths, prefix); paths[at]?.startsWith(prefix); ) {
    const path = paths[at++] as BytePath;
    const slash = path.indexOf('/', prefix.length);
    if (slash < 0) children.set(path.slice(prefix.length), files.get(path) as Entry);
    else {
      const inner = path.slice(0, slash);
      children.set(path.slice(prefix.length, slash + 1), { id: ids.get(inner) as string });
      // "0" is the character after the slash.
      at = seek(paths, `${inner}0`);
    }
  }
  return children;
}

type Emit = (id: string, bytes: Buffer) => void;

/**
 * Computes git tree ids, hashing again only the folders in which something changed. A linked folder
 * that holds exactly its commit's files counts as that commit, as a submodule does in git.
 */
export class Tree {
  readonly #format: ObjectFormat;
  readonly #links: Links;
  readonly #outline: Outline | undefined;
  readonly #root: Folder;
  /** The opened folders, each after the one that holds it. */
  readonly #folders = new Map<BytePath, Folder>();

  constructor(format: ObjectFormat, files: Listing, links: Links = new Map(), outline?: Outline) {
    this.#links = links;
    this.#format = format;
    this.#outline = outline;
    this.#root = { children: outline ? childrenIn(outline, '') : new Map() };
    this.#folders.set('', this.#root);
    // An outline's ids know nothing of links.
    for (const path of links.keys()) {
      this.#touch(parentOf(path));
      this.#prune(parentOf(path));
    }
    if (!outline) for (const [path, entry] of files) this.#set(path, entry);
    else if (files !== outline.files) this.update(compare(outline.files, files));
  }

  update(differences: Difference[]): void {
    for (const { path, after } of differences) this.#set(path, after);
  }

  /** `emit` gets each tree object that had to be made. */
  id(emit?: Emit): string {
    return this.#hash(this.#root, '', emit);
  }

  /** Does what `update` and `id` do, with pauses for the process's other work. */
  async advance(differences: Iterable<Pick<Difference, 'path' | 'after'>>, emit?: Emit): Promise<string> {
    const pause = pacer();
    for (const { path, after } of differences) {
      this.#set(path, after);
      const paused = pause(0.2);
      if (paused) await paused;
    }
    for (const [path, folder] of [...this.#folders].reverse()) {
      if (folder.id) continue;
      this.#hash(folder, path, emit);
      await pause((emit ? 15 : 1) + folder.children.size / 4);
    }
    return this.id(emit);
  }

  /** The id of each folder, for an outline of a tree that was made without one. */
  folderIds(): Array<[BytePath, string]> {
    return [...this.#folders].map(([path, folder]) => [path, this.#hash(folder, path)]);
  }

  #hash(folder: Folder, path: BytePath, emit?: Emit): string {
    if (folder.id) return folder.id;
    const { children } = folder;
    const commits = new Map<BytePath, Entry>();
    const keys: BytePath[] = [];
    let room = 0;
    for (const [key, child] of children) {
      room += key.length + 40;
      if (!key.endsWith('/')) {
        keys.push(key);
        continue;
      }
      const name = key.slice(0, -1);
      if (children.has(name)) throw damaged(`${listPaths([key])} is both a file and a folder`);
      const id = 'children' in child ? this.#hash(child, childOf(path, name), emit) : child.id;
      const link = this.#links.get(childOf(path, name));
      if (link?.tree === id) commits.set(name, { mode: modes.submodule, id: link.commit });
      keys.push(commits.has(name) ? name : key);
    }
    const object = Buffer.allocUnsafe(room);
    let length = 0;
    for (const key of keys.sort()) {
      const child = children.get(key) ?? (commits.get(key) as Entry);
      const label = 'mode' in child ? `${child.mode} ${key}\0` : `40000 ${key.slice(0, -1)}\0`;
      length += object.write(label, length, 'latin1');
      length += object.write(child.id as string, length, 'hex');
    }
    const bytes = object.subarray(0, length);
    folder.id = objectId(this.#format, 'tree', bytes);
    emit?.(folder.id, bytes);
    return folder.id;
  }

  #set(path: BytePath, entry: Entry | undefined): void {
    const parent = parentOf(path);
    const { children } = this.#touch(parent);
    if (entry) children.set(nameOf(path), entry);
    else children.delete(nameOf(path));
    if (children.size === 0) this.#prune(parent);
  }

  /** Opens or makes a folder that is about to change. */
  #touch(path: BytePath): Folder {
    let folder = this.#folders.get(path);
    if (folder && !folder.id) return folder;
    const siblings = path ? this.#touch(parentOf(path)).children : undefined;
    if (!folder) {
      const key = `${nameOf(path)}/`;
      folder = {
        children: this.#outline && siblings?.has(key) ? childrenIn(this.#outline, path) : new Map(),
      };
      siblings?.set(key, folder);
      this.#folders.set(path, folder);
    }
    folder.id = undefined;
    return folder;
  }

  /** Git has no empty folders. */
  #prune(folder: BytePath): void {
    for (let path = folder; path && this.#folders.get(path)?.children.size === 0; path = parentOf(path)) {
      this.#folders.delete(path);
      this.#folders.get(parentOf(path))?.children.delete(`${nameOf(path)}/`);
    }
  }
}

/** The id of a tree of these files, with pauses for the process's other work. */
export function hashFiles(
  format: ObjectFormat,
  files: Listing,
  links: Links,
  outline?: Outline,
): Promise<string> {
  const start = outline?.files ?? new Map();
  return new Tree(format, start, links, outline).advance(compare(start, files));
}
