import fs from 'node:fs';
import { join } from 'node:path';
import type { Host } from './cache.ts';
import type { Checkout } from './checkout.ts';
import { ifReadable } from './files.ts';
import { anyExit } from './git.ts';
import { readIndexStamps } from './index-file.ts';
import { fromNote, type KnownNote, toNote } from './known-files.ts';
import { largeTree } from './limits.ts';
import { borrow } from './pack-history.ts';
import { type BytePath, joinNul, splitNul } from './paths.ts';
import { StampTable } from './stamp-table.ts';
import type { Known } from './stamps.ts';

/** The user's files that need not be read, because they have not been touched since their bytes were known. */
export interface Untouched {
  files: Map<BytePath, Known>;
  /** Whether the cache lacks some of them. */
  isNew: boolean;
}

const noteKey = (root: string): string => `known,${root}`;

/**
 * What the user's own git noted of a large checkout. Its ids are of the bytes that it would commit,
 * so they count only for files of just that size, which no filter or encoding turns into other bytes.
 */
async function readUserIndex(host: Host, checkout: Checkout): Promise<Array<[BytePath, Known]>> {
  const path = join(checkout.gitDirectory, 'index');
  const index = ifReadable(() => ({ writtenAt: fs.statSync(path).mtimeMs, bytes: fs.readFileSync(path) }));
  if (typeof index !== 'object') return [];
  const files = [...readIndexStamps(index.bytes, checkout.format, index.writtenAt)];
  if (files.length < largeTree) return [];
  await using scratch = host.cache.scratch();
  const [sizes, attributes] = await Promise.all([
    borrow(
      host,
      checkout,
      scratch.path,
    )(['cat-file', '--buffer', '--batch-check=%(objectsize)'], {
      input: files.map(([, { id }]) => `${id}\n`).join(''),
      ...anyExit,
    }),
    checkout.git(['check-attr', '-z', '--stdin', '--all'], {
      input: joinNul(files.map(([name]) => name)),
      variables: { GIT_FLUSH: '0' },
      ...anyExit,
    }),
  ]);
  if (sizes.code !== 0 || attributes.code !== 0) return [];
  const fields = splitNul(attributes.stdout);
  const converts = (name = ''): boolean => ['filter', 'ident', 'working-tree-encoding'].includes(name);
  const converted = new Set(fields.filter((_, at) => at % 3 === 0 && converts(fields[at + 1])));
  const lines = sizes.stdout.toString().split('\n');
  // Git writes a size of 0 for a file whose stamp it does not trust.
  return files.filter(
    ([name, { size }], row) => size > 0 && lines[row] === `${size}` && !converted.has(name),
  );
}

export async function findUntouched(host: Host, root: string, checkout?: Checkout): Promise<Untouched> {
  const note = host.cache.readNote<KnownNote>(noteKey(root));
  const indexed = !note && checkout ? await readUserIndex(host, checkout) : [];
  const paths = note?.paths ?? indexed.map(([path]) => path);
  const known = note ? fromNote(note) : indexed.map(([, file]) => file);
  const table = new StampTable();
  for (let row = 0; row < paths.length; row++) table.add(paths[row] as BytePath, known[row] as Known);
  const holds = await table.check(root);
  const files = new Map<BytePath, Known>();
  for (let row = 0; row < paths.length; row++) {
    if (holds[row]) files.set(paths[row] as BytePath, known[row] as Known);
  }
  return { files, isNew: indexed.length > 0 };
}

export function noteUntouched(host: Host, root: string, { files, isNew }: Untouched): void {
  if (isNew) host.cache.writeNote(noteKey(root), toNote([...files]));
}
