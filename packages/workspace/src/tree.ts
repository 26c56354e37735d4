import type { Difference, Entry } from './listing.ts';
import { damaged, type ObjectFormat, objectId } from './objects.ts';
import { type BytePath, listPaths, nameOf, parentOf } from './paths.ts';

interface Folder {
  /** A folder's name ends in a slash, which makes plain string order git's order. */
  children: Map<BytePath, Entry | Folder>;
  id?: string | undefined;
}

/** Computes git tree ids, hashing again only the folders in which something changed. */
export class Tree {
  readonly #format: ObjectFormat;
  readonly #root: Folder = { children: new Map() };
  readonly #folders = new Map<BytePath, Folder>([['', this.#root]]);

  constructor(format: ObjectFormat, entries: Iterable<[BytePath, Entry]>) {
    this.#format = format;
    for (const [path, entry] of entries) this.#set(path, entry);
  }

  update(differences: Difference[]): void {
    for (const { path, after } of differences) this.#set(path, after);
  }

  /** `emit` gets each tree object that had to be made. */
  id(emit?: (id: string, bytes: Buffer) => void): string {
    const hash = (folder: Folder): string => {
      if (folder.id) return folder.id;
      let text = '';
      for (const name of [...folder.children.keys()].sort()) {
        const child = folder.children.get(name) as Entry | Folder;
        const isFolder = 'children' in child;
        if (isFolder && folder.children.has(name.slice(0, -1))) {
          throw damaged(`${listPaths([name])} is both a file and a folder`);
        }
        const id = Buffer.from(isFolder ? hash(child) : child.id, 'hex').toString('latin1');
        text += isFolder ? `40000 ${name.slice(0, -1)}\0${id}` : `${child.mode} ${name}\0${id}`;
      }
      const bytes = Buffer.from(text, 'latin1');
      folder.id = objectId(this.#format, 'tree', bytes);
      emit?.(folder.id, bytes);
      return folder.id;
    };
    return hash(this.#root);
  }

  #set(path: BytePath, child: Entry | Folder | undefined, suffix = ''): void {
    const parent = parentOf(path);
    const folder: Folder = this.#folders.get(parent) ?? { children: new Map() };
    const isSettled = folder.id !== undefined || folder.children.size === 0;
    if (child) folder.children.set(nameOf(path) + suffix, child);
    else folder.children.delete(nameOf(path) + suffix);
    folder.id = undefined;
    if (parent === '') return;
    if (folder.children.size === 0) {
      this.#folders.delete(parent);
      this.#set(parent, undefined, '/');
    } else if (isSettled) {
      this.#folders.set(parent, folder);
      this.#set(parent, folder, '/');
    }
  }
}
