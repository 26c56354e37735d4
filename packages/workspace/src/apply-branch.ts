import fs from 'node:fs';
import { join } from 'node:path';
import { TerretError } from '@terret/protocol';
import { type Base, defaultIdentity } from './base.ts';
import type { Host } from './cache.ts';
import type { Checkout } from './checkout.ts';
import { createFile, createFolders, type FileContent } from './files.ts';
import { anyExit, type Git, lineOf, mayBeAbsent } from './git.ts';
import { indexLine } from './listing.ts';
import { conflict, type Edit } from './merge.ts';
import { type BytePath, joinNul, locate, nameOf, parentOf, splitNul } from './paths.ts';

/**
 * The tree of `parent` with these files in it, cleaned as `git add` would under the attributes that
 * `parent` has. So line endings are normalised and LFS content becomes a pointer.
 */
async function treeWith(
  host: Host,
  { git, gitDirectory }: Checkout,
  parent: string | undefined,
  files: Array<[BytePath, FileContent | undefined]>,
): Promise<string> {
  await using scratch = host.cache.scratch();
  const tree = join(scratch.path, 'tree');
  fs.mkdirSync(tree);
  const variables = {
    GIT_DIR: gitDirectory,
    GIT_WORK_TREE: tree,
    GIT_INDEX_FILE: join(scratch.path, 'index'),
  };
  const settings = ['-C', tree, '-c', 'core.fileMode=true', '-c', 'core.sparseCheckout=false'];
  const staged: Git = (args, options) => git([...settings, ...args], { ...options, variables });
  const [added, removed, attributes]: [BytePath[], BytePath[], string[]] = [[], [], []];
  for (const [path, file] of files) {
    if (!file) removed.push(path);
    else if (nameOf(path).toLowerCase() === '.gitattributes') {
      // These go in last, so the agent's attributes choose no filter.
      const id = lineOf(await git(['hash-object', '-w', '--stdin'], { input: file.bytes }));
      attributes.push(indexLine(path, { mode: file.mode, id }));
    } else {
      createFolders(tree, parentOf(path));
      createFile(locate(tree, path), file);
      added.push(path);
    }
  }
  await staged(['read-tree', parent ?? '--empty']);
  await staged(['update-index', '--add', '--replace', '-z', '--stdin'], { input: joinNul(added) });
  await staged(['update-index', '--force-remove', '-z', '--stdin'], { input: joinNul(removed) });
  await staged(['update-index', '-z', '--index-info'], { input: joinNul(attributes) });
  return lineOf(await staged(['write-tree']));
}

/** Commits the edits on a new branch, from the commit at which the session began if the repository has it. */
export async function applyToBranch(
  host: Host,
  checkout: Checkout,
  base: Base,
  edits: Edit[],
  { branch, message }: { branch: string; message: string },
): Promise<{ commit: string; alreadyApplied: boolean }> {
  const { git, config } = checkout;
  const ref = `refs/heads/${branch}`;
  if (/^(-|HEAD$)|\0/.test(branch) || (await git(['check-ref-format', ref], anyExit)).code) {
    throw new TerretError(
      'invalid_config',
      `${JSON.stringify(branch)} is not a valid branch name. Choose another.`,
    );
  }
  const find = async (name: string): Promise<string | undefined> =>
    lineOf(await git(['rev-parse', '--quiet', '--verify', name], mayBeAbsent)) || undefined;
  const identity = Object.entries(defaultIdentity).flatMap(([key, value]) =>
    config.get(key) ? [] : ['-c', `${key}=${value}`],
  );
  const commitOf = async (tree: string, parent?: string): Promise<string> => {
    const args = [...identity, 'commit-tree', tree, ...(parent ? ['-p', parent] : [])];
    return lineOf(await git(args, { input: `${message.trimEnd()}\n` }));
  };

  const parent = (base.history && (await find(`${base.history.commit}^{commit}`))) ?? checkout.commit;
  const side = (name: 'before' | 'after'): Promise<string> =>
    treeWith(
      host,
      checkout,
      parent,
      edits.map((edit) => [edit.path, edit[name]]),
    );
  const [before, after] = [await side('before'), await side('after')];
  const committed = await treeWith(host, checkout, parent, []);
  let tree = after;
  if (before !== committed) {
    // The agent edited files that differ in `parent`. Only its own lines belong in the commit.
    const start = await commitOf(before);
    const sides = [await commitOf(committed, start), await commitOf(after, start)];
    const merged = await git(
      ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ...sides],
      mayBeAbsent,
    );
    const [id = '', ...paths] = splitNul(merged.stdout);
    if (merged.code) {
      throw conflict(paths, 'The agent built on changes that are not committed. Apply without a branch.');
    }
    tree = id;
  }

  const existing = await find(ref);
  if (existing && (await find(`${existing}^{tree}`)) === tree)
    return { commit: existing, alreadyApplied: true };
  if (existing || ref === checkout.branch) {
    throw new TerretError(
      'conflict',
      `The branch ${branch} already exists, with other files. Choose a new name.`,
    );
  }
  const commit = await commitOf(tree, parent);
  const created = await git([...identity, 'update-ref', ref, commit, ''], anyExit);
  if (created.code)
    throw new TerretError('conflict', `The branch ${branch} cannot be made: ${created.stderr}`);
  return { commit, alreadyApplied: false };
}
