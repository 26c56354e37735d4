import { statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { getSystemErrorMessage } from 'node:util';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { TerretError } from '@terret/protocol';
import untildify from 'untildify';

const mebibyte = 2 ** 20;

export const resolvePath = (path: string, from = '.'): string => resolve(from, untildify(path));

export function fileError(action: string, path: string, cause: NodeJS.ErrnoException): TerretError {
  const why = cause.errno ? getSystemErrorMessage(cause.errno) : cause.message;
  return new TerretError('invalid_config', `Cannot ${action} ${path}: ${why}.`, { cause });
}

/** A file's bytes, or those of stdin for `-`. Stdin is touched nowhere else, but to ask a person. */
export async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    const stream: Readable =
      path === '-' ? process.stdin : (await open(resolvePath(path))).createReadStream();
    yield* stream;
  } catch (error) {
    throw fileError('read', path, error as Error);
  }
}

export async function readBytes(path: string, maxMebibytes = 16): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunksOf(path)) {
    size += chunk.length;
    if (size > maxMebibytes * mebibyte)
      throw new TerretError('invalid_config', `${path} is larger than the limit of ${maxMebibytes} MiB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readText(path: string, maxMebibytes?: number): Promise<string> {
  const bytes = await readBytes(path, maxMebibytes);
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new TerretError('invalid_config', `${path} is not UTF-8 text. Save it as UTF-8.`, { cause });
  }
}

export function parseJson(text: string, place: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new TerretError('invalid_config', `${place} is not JSON: ${(cause as Error).message}`, { cause });
  }
}

export function checkoutOf({ cwd = '.' }: { cwd?: string }): string {
  const path = resolvePath(cwd);
  // An unset shell variable must not come to mean the current directory.
  if (cwd && statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path;
  throw new TerretError('invalid_config', `--cwd names ${JSON.stringify(cwd)}, which is not a folder.`);
}
