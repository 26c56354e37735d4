import { constants, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

const maxMebibytes = 256;

/** The file as base64, or null if there is none. */
export function read(path: string): string | null {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return null;
  // Reading a pipe or a device might never end.
  if (!stats.isFile()) throw new Error(`${path} is not a regular file.`);
  if (stats.size > maxMebibytes * 2 ** 20) {
    throw new Error(`${path} is over ${maxMebibytes} MiB. Read a part of it with a command.`);
  }
  return readFileSync(path, 'base64');
}

export function write(path: string, base64: string): null {
  const { O_WRONLY, O_CREAT, O_TRUNC, O_NONBLOCK } = constants;
  mkdirSync(dirname(path), { recursive: true });
  // Without O_NONBLOCK, opening a pipe would wait for a reader. Node takes flags as a number too.
  const flag = (O_WRONLY | O_CREAT | O_TRUNC | O_NONBLOCK) as unknown as string;
  writeFileSync(path, base64, { encoding: 'base64', flag });
  return null;
}
