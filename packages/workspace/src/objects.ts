import { createHash, hash as hashOnce } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { pipeline, promises } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { createDeflate, createInflate, deflate, deflateSync, inflateSync } from 'node:zlib';
import { TerretError } from '@terret/protocol';
import { maxFileBytes } from './limits.ts';

export type ObjectFormat = 'sha1' | 'sha256';

export const objectIdPattern = /^[0-9a-f]{40,64}$/;

const objectHeader = (type: 'blob' | 'tree', length: number): Buffer => Buffer.from(`${type} ${length}\0`);

/** Up to this size, to copy the bytes costs less than a `Hash`, whose memory waits for a collection. */
const tinyBytes = 4000;

export function objectId(format: ObjectFormat, type: 'blob' | 'tree', bytes: Uint8Array): string {
  const header = objectHeader(type, bytes.length);
  if (bytes.length <= tinyBytes) return hashOnce(format, Buffer.concat([header, bytes]));
  return createHash(format).update(header).update(bytes).digest('hex');
}

/** Where a repository keeps an object by itself. Its folder is made. */
function placeFor(repository: string, id: string): string {
  const folder = join(repository, 'objects', id.slice(0, 2));
  fs.mkdirSync(folder, { recursive: true });
  return join(folder, id.slice(2));
}

/** Adds an object to a repository that this package made. */
export function writeLoose(repository: string, type: 'blob' | 'tree', id: string, bytes: Buffer): void {
  const object = Buffer.concat([objectHeader(type, bytes.length), bytes]);
  const stream = object.length < leastCompressed ? uncompressed(object) : deflateSync(object, { level: 0 });
  fs.writeFileSync(placeFor(repository, id), stream);
}

/** A file that is too large to handle at one go. */
export interface Pieces {
  size: number;
  pieces: AsyncIterable<Buffer> | Iterable<Buffer>;
}

export async function streamLoose(repository: string, id: string, { size, pieces }: Pieces): Promise<void> {
  async function* object(): AsyncGenerator<Buffer> {
    yield objectHeader('blob', size);
    yield* pieces;
  }
  const file = fs.createWriteStream(placeFor(repository, id));
  await promises.pipeline(object(), createDeflate({ level: 0, chunkSize: 2 ** 18 }), file);
}

const sliceBytes = 8_000_000;

/** The id of a file's bytes. A large file is hashed in slices, so that timers fire meanwhile. */
export async function fileId(format: ObjectFormat, bytes: Uint8Array): Promise<string> {
  if (bytes.length <= sliceBytes) return objectId(format, 'blob', bytes);
  const hash = createHash(format).update(objectHeader('blob', bytes.length));
  for (let start = 0; start < bytes.length; start += sliceBytes) {
    if (start > 0) await setImmediate();
    hash.update(bytes.subarray(start, start + sliceBytes));
  }
  return hash.digest('hex');
}

export const damaged = (what: string, cause?: unknown): TerretError =>
  new TerretError('damaged', `The saved workspace is damaged: ${what}. Restore it from a backup.`, { cause });

export const altered = (id: string): TerretError => damaged(`the file with id ${id} is missing or altered`);

/** Passes on a file's pieces, and then throws unless they have this id. */
export async function* checkedAgainst(
  format: ObjectFormat,
  id: string,
  size: number,
  pieces: AsyncIterable<Buffer>,
): AsyncGenerator<Buffer> {
  const hash = createHash(format).update(objectHeader('blob', size));
  for await (const piece of pieces) {
    hash.update(piece);
    yield piece;
  }
  if (hash.digest('hex') !== id) throw altered(id);
}

/** Fewer bytes than this gain little from compression. */
const leastCompressed = 512;

/**
 * The bytes as they are, in zlib's format (RFC 1950). Each call of Node's zlib leaves objects that only a
 * full collection frees, which came to 90 MB in a step that made 200,000 tiny files.
 */
function uncompressed(bytes: Uint8Array): Buffer {
  let [sum, sumOfSums] = [1, 0];
  for (const byte of bytes) {
    sum += byte;
    sumOfSums += sum;
  }
  const stream = Buffer.allocUnsafe(bytes.length + 11);
  // The header, and the mark of a last block that is stored.
  stream.set([0x78, 0x01, 0x01]);
  stream.writeUInt16LE(bytes.length, 3);
  stream.writeUInt16LE(0xffff - bytes.length, 5);
  stream.set(bytes, 7);
  stream.writeUInt16BE(sumOfSums % 65_521, bytes.length + 7);
  stream.writeUInt16BE(sum % 65_521, bytes.length + 9);
  return stream;
}

/** Small inputs cost less than a trip to the thread pool; large ones would hold up the event loop. */
export async function compress(bytes: Uint8Array): Promise<Buffer> {
  if (bytes.length < leastCompressed) return uncompressed(bytes);
  // zlib allocates a whole chunk for the smallest input.
  const chunkSize = bytes.length + 64;
  return bytes.length < 65_536 ? deflateSync(bytes, { chunkSize }) : promisify(deflate)(bytes);
}

export function decompress(bytes: Uint8Array): Buffer {
  try {
    const chunkSize = Math.min(2 ** 20, 64 + 4 * bytes.length);
    return inflateSync(bytes, { maxOutputLength: maxFileBytes, chunkSize });
  } catch (error) {
    throw damaged('a blob does not decompress', error);
  }
}

export async function* decompressInPieces(pieces: Iterable<Buffer>): AsyncGenerator<Buffer> {
  let size = 0;
  try {
    // A fault reaches this loop through the last stream.
    for await (const piece of pipeline(pieces, createInflate({ chunkSize: 2 ** 18 }), () => {})) {
      size += piece.length;
      if (size > maxFileBytes) throw new RangeError('It is too large.');
      yield piece;
    }
  } catch (error) {
    throw damaged('a blob does not decompress', error);
  }
}
