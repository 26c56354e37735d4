import fs from 'node:fs';
import { join } from 'node:path';
import { TerretError } from '@terret/protocol';
import type { Host } from './cache.ts';
import type { FileContent } from './files.ts';
import { anyExit, createRepository, privateGit } from './git.ts';
import { modes } from './listing.ts';
import { type BytePath, listPaths } from './paths.ts';

/** One file that the agent changed. */
export interface Edit {
  path: BytePath;
  before: FileContent | undefined;
  after: FileContent | undefined;
}

export const isSameFile = (a: FileContent | undefined, b: FileContent | undefined): boolean =>
  a && b ? a.mode === b.mode && a.bytes.equals(b.bytes) : a === b;

export const conflict = (paths: BytePath[], advice: string): TerretError =>
  new TerretError(
    'conflict',
    `Nothing was applied, because of conflicts in ${listPaths(paths, 100)}. ${advice}`,
  );

async function mergeText(host: Host, ...versions: [Buffer, Buffer, Buffer]): Promise<Buffer | undefined> {
  await using scratch = host.cache.scratch();
  createRepository(scratch.path, 'sha1');
  const names = versions.map((bytes, index) => {
    fs.writeFileSync(join(scratch.path, `${index}`), bytes);
    return `${index}`;
  });
  const git = privateGit(host.environment, scratch.path);
  const { code, stdout } = await git(['merge-file', '--stdout', '--quiet', ...names], anyExit);
  return code === 0 ? stdout : undefined;
}

/** What a file should become, given what the user has there now. */
export async function mergeFile(
  host: Host,
  { before, after }: Edit,
  current: FileContent | undefined,
): Promise<FileContent | undefined | 'conflict'> {
  if (isSameFile(current, before) || isSameFile(current, after)) return after;
  // On a file system without executable bits, the bytes alone say that the user changed nothing.
  if (before && current && !after && before.bytes.equals(current.bytes)) return undefined;
  if (!before || !after || !current) return 'conflict';
  if ([before, after, current].some(({ mode }) => mode === modes.link)) return 'conflict';
  const mode = before.mode === after.mode ? current.mode : after.mode;
  if (after.bytes.equals(before.bytes) || after.bytes.equals(current.bytes))
    return { mode, bytes: current.bytes };
  if (current.bytes.equals(before.bytes)) return { mode, bytes: after.bytes };
  const bytes = await mergeText(host, current.bytes, before.bytes, after.bytes);
  return bytes ? { mode, bytes } : 'conflict';
}
