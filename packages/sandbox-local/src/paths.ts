import { lstatSync } from 'node:fs';
import { join, relative } from 'node:path';

export function isWithin(path: string, directory: string): boolean {
  return path === directory || path.startsWith(directory === '/' ? '/' : `${directory}/`);
}

/** Whether `path` is beneath `root` with nothing but real directories, or nothing yet, on the way. */
export function isPlainlyBeneath(path: string, root: string): boolean {
  let reached = root;
  for (const name of relative(root, path).split('/')) {
    if (name === '' || name === '..') return false;
    reached = join(reached, name);
    const stats = lstatSync(reached, { throwIfNoEntry: false });
    if (!stats) return true;
    if (!stats.isDirectory()) return false;
  }
  return true;
}
