import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { deflate, deflateSync, inflateSync } from 'node:zlib';
import { TerretError } from '@terret/protocol';

export type ObjectFormat = 'sha1' | 'sha256';

export const objectIdPattern = /^[0-9a-f]{40,64}$/;
export const maxFileBytes = 256_000_000;

export const objectHeader = (type: 'blob' | 'tree', length: number): Buffer =>
  Buffer.from(`${type} ${length}\0`);

export const objectId = (format: ObjectFormat, type: 'blob' | 'tree', bytes: Uint8Array): string =>
  createHash(format).update(objectHeader(type, bytes.length)).update(bytes).digest('hex');

export const damaged = (what: string, cause?: unknown): TerretError =>
  new TerretError('damaged', `The saved workspace is damaged: ${what}. Restore it from a backup.`, { cause });

/** Small inputs cost less than a trip to the thread pool; large ones would hold up the event loop. */
export async function compress(bytes: Uint8Array): Promise<Buffer> {
  // zlib returns a view of a much larger buffer, which the copy lets go.
  return bytes.length < 65_536 ? Buffer.from(deflateSync(bytes)) : promisify(deflate)(bytes);
}

export function decompress(bytes: Uint8Array): Buffer {
  try {
    return inflateSync(bytes, { maxOutputLength: maxFileBytes });
  } catch (error) {
    throw damaged('a blob does not decompress', error);
  }
}
