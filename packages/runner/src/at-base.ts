import { readdir, rename } from 'node:fs/promises';
import { join } from 'node:path';

/** Each name in a folder, with what is in it if it is a folder too. No link is followed. */
type Tree = Map<string, Tree | undefined>;

async function readTree(folder: string): Promise<Tree> {
  const tree: Tree = new Map();
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const isWalked = entry.isDirectory() && entry.name !== '.git';
    tree.set(entry.name, isWalked ? await readTree(join(folder, entry.name)) : undefined);
  }
  return tree;
}

/** Moves what has appeared in `from` since `before` to the same place in `to`, wherever that is free. */
async function carryNew(from: string, to: string, before: Tree | undefined): Promise<void> {
  const taken = new Map((await readdir(to, { withFileTypes: true })).map((entry) => [entry.name, entry]));
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const { name } = entry;
    const there = taken.get(name);
    if (!there && !before?.has(name)) await rename(join(from, name), join(to, name));
    else if (name !== '.git' && entry.isDirectory() && there?.isDirectory()) {
      await carryNew(join(from, name), join(to, name), before?.get(name));
    }
  }
}

/**
 * Runs `work` while the files of `base` stand at `root`, and then puts `root` back with whatever the
 * work added. The path stays the same because installs, such as virtual environments, record it.
 */
export async function runAtBase(root: string, base: string, work: () => Promise<void>): Promise<void> {
  const aside = `${base}.aside`;
  const before = await readTree(base);
  await rename(root, aside);
  await rename(base, root);
  try {
    await work();
  } finally {
    await rename(root, base);
    await rename(aside, root);
  }
  await carryNew(base, root, before);
}
