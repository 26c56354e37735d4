import fs, { type Stats } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { maxFileBytes } from './limits.ts';
import { type Mode, modes } from './listing.ts';
import { type BytePath, locate, nameOf, parentOf, toBytePath } from './paths.ts';

export interface FileContent {
  mode: Mode;
  bytes: Buffer;
}

const { O_RDONLY, O_DIRECTORY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;

const outOfReach = ['EACCES', 'EPERM', 'ENAMETOOLONG'];
const largeFileBytes = 4_000_000;
const canPin = fs.existsSync('/proc/self/fd');

export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  codes.includes((error as NodeJS.ErrnoException).code ?? '');

/** Runs a file operation, and gives `undefined` if its target is not there, or not of that kind. */
export function ifPresent<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'ELOOP', 'ENXIO', 'EINVAL')) return undefined;
    throw error;
  }
}

const quietly = { throwIfNoEntry: false } as const;

/** `lstat`, or `undefined` for a name that is missing or out of reach. */
export function inspect(location: string | Buffer): Stats | undefined {
  try {
    return fs.lstatSync(location, quietly);
  } catch (error) {
    if (hasCode(error, 'ENOTDIR', 'ELOOP', ...outOfReach)) return undefined;
    throw error;
  }
}

/**
 * Gives `use` a path to a folder that was reached through no link. On Linux the path is an open
 * descriptor, so a process that swaps the folder for a link meanwhile changes nothing.
 */
function inFolder<T>(root: string, folder: BytePath, use: (pinned: BytePath) => T): T | undefined {
  const expected = toBytePath(root) + (folder && `/${folder}`);
  const location = locate(root, folder);
  if (!canPin) {
    const actual = fs.realpathSync.native(location, 'latin1');
    return actual.toLowerCase() === expected.toLowerCase() ? use(expected) : undefined;
  }
  const descriptor = fs.openSync(location, O_RDONLY | O_DIRECTORY);
  try {
    const pinned = `/proc/self/fd/${descriptor}`;
    return fs.readlinkSync(pinned, 'latin1') === expected ? use(pinned) : undefined;
  } finally {
    fs.closeSync(descriptor);
  }
}

/** A regular file. Whoever gets it closes it. */
interface OpenFile {
  descriptor: number;
  mode: Mode;
  size: number;
}

function openAt(location: Buffer): OpenFile | FileContent | 'unreadable' | undefined {
  const kind = fs.lstatSync(location);
  if (kind.isSymbolicLink()) return { mode: modes.link, bytes: fs.readlinkSync(location, 'buffer') };
  if (!kind.isFile()) return undefined;
  const descriptor = fs.openSync(location, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  let file: OpenFile | undefined;
  try {
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile()) return undefined;
    if (stats.size > maxFileBytes) return 'unreadable';
    file = { descriptor, mode: stats.mode & 0o100 ? modes.executable : modes.file, size: stats.size };
    return file;
  } finally {
    if (!file) fs.closeSync(descriptor);
  }
}

function readNow({ descriptor, mode, size }: OpenFile): FileContent {
  try {
    const bytes = Buffer.allocUnsafe(size);
    return { mode, bytes: bytes.subarray(0, fs.readSync(descriptor, bytes)) };
  } finally {
    fs.closeSync(descriptor);
  }
}

async function readApart({ descriptor, mode, size }: OpenFile): Promise<FileContent> {
  try {
    const bytes = Buffer.allocUnsafe(size);
    const { bytesRead } = await promisify(fs.read)(descriptor, bytes, 0, size, 0);
    return { mode, bytes: bytes.subarray(0, bytesRead) };
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Like `ifPresent`, for something that may also be there but out of reach. */
export function ifReadable<T>(operation: () => T): T | 'unreadable' | undefined {
  try {
    return ifPresent(operation);
  } catch (error) {
    if (hasCode(error, ...outOfReach)) return 'unreadable';
    throw error;
  }
}

function readWith<T>(
  root: string,
  path: BytePath,
  read: (file: OpenFile) => T,
): T | FileContent | 'unreadable' | undefined {
  return ifReadable(() =>
    inFolder(root, parentOf(path), (folder) => {
      const found = openAt(Buffer.from(`${folder}/${nameOf(path)}`, 'latin1'));
      return typeof found === 'object' && 'descriptor' in found ? read(found) : found;
    }),
  );
}

/** Reads a file or a link's text below `root`, a real path. Follows no link and opens no pipe. */
export const readFile = (root: string, path: BytePath): FileContent | 'unreadable' | undefined =>
  readWith(root, path, readNow);

/** As `readFile`, but a large file is read on another thread, since it would stall every session here. */
export const readAnyFile = async (root: string, path: BytePath): Promise<ReturnType<typeof readFile>> =>
  readWith(root, path, (file) => (file.size > largeFileBytes ? readApart(file) : readNow(file)));

/** Why `readFile` could not read a file. */
export const whyUnreadable = (stats: Stats | undefined): 'large' | 'unreadable' =>
  stats && stats.size > maxFileBytes ? 'large' : 'unreadable';

export function readFolder(root: string, folder: BytePath): BytePath[] | 'unreadable' | undefined {
  return ifReadable(() =>
    inFolder(root, folder, (pinned) => fs.readdirSync(Buffer.from(pinned, 'latin1'), 'latin1')),
  );
}

/** Creates a file or link. Fails if anything has that name, so it never writes through a link. */
export function createFile(location: string | Buffer, { mode, bytes }: FileContent): void {
  if (mode === modes.link) fs.symlinkSync(bytes, location);
  else fs.writeFileSync(location, bytes, { flag: 'wx', mode: mode === modes.executable ? 0o777 : 0o666 });
}

/** Creates the folders of a path, and fails if one of them is a link. Returns those it made. */
export function createFolders(root: string, folder: BytePath): BytePath[] {
  if (folder === '') return [];
  const made = createFolders(root, parentOf(folder));
  if (inspect(locate(root, folder))?.isDirectory()) return made;
  fs.mkdirSync(locate(root, folder));
  return [...made, folder];
}

/** Removes a folder if it is empty, then each above it that this leaves empty. */
export function removeEmptyFolders(root: string, folder: BytePath): void {
  for (let path = folder; path && readFolder(root, path)?.length === 0; path = parentOf(path)) {
    fs.rmdirSync(locate(root, path));
  }
}

/**
 * Synchronous file calls are several times faster than their promises. A loop of them asks this
 * for a pause, so that streams in the same process keep flowing.
 */
export function pacer(): (cost?: number) => Promise<void> | undefined {
  let spent = 0;
  return (cost = 1) => {
    spent += cost;
    if (spent < 1000) return undefined;
    spent = 0;
    return setImmediate();
  };
}

/** How many items of a long list are handled at one go. Their text stays out of V8's space for large objects. */
export const sliceItems = 1000;

/** A long list, a slice at a time, with a pause between slices. */
export async function* inSlices<T>(items: T[]): AsyncGenerator<T[]> {
  for (let at = 0; at < items.length; at += sliceItems) {
    if (at > 0) await setImmediate();
    yield items.slice(at, at + sliceItems);
  }
}

/** What reading or writing a file costs a pacer, where looking at one costs 1. */
export const transferCost = (bytes: Uint8Array): number => 15 + bytes.length / 1000;
