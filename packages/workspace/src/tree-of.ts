import { join } from 'node:path';
import { TerretError } from '@terret/protocol';
import type { Host } from './cache.ts';
import { requireCheckout } from './checkout.ts';
import { pacer, readFile, transferCost } from './files.ts';
import { anyExit, lineOf } from './git.ts';
import { hasContent, parseTree } from './listing.ts';
import { objectId } from './objects.ts';
import { Tree } from './tree.ts';

export interface TreeOfOptions {
  repo: string;
  /** Anything that git resolves to a commit. */
  commit: string;
}

/** Snapshots hold files as they are on disk, so a commit is compared by what its checkout would hold. */
export async function treeOf(host: Host, { repo, commit }: TreeOfOptions): Promise<string> {
  const { git, format } = await requireCheckout(host, repo);
  const found = await git(['rev-parse', '--verify', '--end-of-options', `${commit}^{tree}`], anyExit);
  if (found.code) {
    throw new TerretError('not_found', `${repo} has no commit ${JSON.stringify(commit)}. Fetch it first.`);
  }
  const files = parseTree((await git(['ls-tree', '-r', '-z', lineOf(found)])).stdout);
  await using scratch = host.cache.scratch();
  await using index = host.cache.scratch();
  await git(
    ['read-tree', '--reset', '-u', '--no-sparse-checkout', '--no-recurse-submodules', lineOf(found)],
    {
      variables: { GIT_WORK_TREE: scratch.path, GIT_INDEX_FILE: join(index.path, 'index') },
    },
  );
  const pause = pacer();
  for (const [path, entry] of files) {
    const file = hasContent(entry) && readFile(scratch.path, path);
    if (!file || file === 'unreadable') continue;
    entry.id = objectId(format, 'blob', file.bytes);
    await pause(transferCost(file.bytes));
  }
  return new Tree(format, files).id();
}
