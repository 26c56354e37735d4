import { pipeline } from 'node:stream/promises';
import { createDeflate } from 'node:zlib';
import { type StoredBlob, TerretError } from '@terret/protocol';
import type { Cache } from './cache.ts';
import { inSlices, sliceItems } from './files.ts';
import { maxLayerBytes } from './limits.ts';
import { type Difference, type Entry, hasContent, modes } from './listing.ts';
import { compress, damaged, decompress, fileId, type ObjectFormat, objectIdPattern } from './objects.ts';
import { type BytePath, isSafePath, listPaths } from './paths.ts';
import { findShared, minSpliceBytes, type Splice } from './splice.ts';
import { type Span, Tape } from './tape.ts';

/** Larger files leave a tenth of a layer free, so that they cannot crowd out an edit of the source. */
const maxSmallBytes = 1_000_000;

type Change = [path: BytePath, entry: Entry | null];

/** Where a file's compressed bytes are on a tape; with a splice, only those that are new. */
export interface Content extends Span {
  splice?: Splice | undefined;
}

interface Added extends Content {
  id: string;
  /** It has its place in the layer, so another file with these bytes needs none. */
  isListed: boolean;
}

/** The saved version of a file that is about to be replaced. */
export interface Previous {
  id: string;
  read(): Promise<Buffer>;
}

/**
 * What one snapshot changes. Stored as the length of a compressed JSON table, the table, and then
 * each file's compressed bytes in the table's order.
 */
export interface Layer {
  files: Change[];
  /** Files of the agent's `.git` folders. */
  git: Change[];
}

export class LayerWriter {
  readonly #format: ObjectFormat;
  readonly #contents = new Map<string, Added>();
  readonly #tape: Tape;

  constructor(cache: Cache, format: ObjectFormat) {
    this.#tape = new Tape(cache);
    this.#format = format;
  }

  /**
   * Returns the id of a file's bytes, and keeps them unless the chain already has that id.
   * Returns nothing if the layer has no room for them.
   */
  async add(
    bytes: Buffer,
    isSaved: (id: string) => boolean,
    previous?: Previous,
  ): Promise<string | undefined> {
    const id = await fileId(this.#format, bytes);
    if (isSaved(id) || this.#contents.has(id)) return id;
    const room = maxLayerBytes * (bytes.length > maxSmallBytes ? 0.9 : 1) - this.#tape.length;
    if (bytes.length > room) return undefined;
    const splice =
      previous && bytes.length >= minSpliceBytes
        ? { of: previous.id, ...findShared(await previous.read(), bytes) }
        : undefined;
    // A splice that saves little is not worth the longer restore.
    const isWorthwhile = splice && splice.start + splice.end > bytes.length / 4;
    const { start, length } = await this.#write(
      isWorthwhile ? bytes.subarray(splice.start, bytes.length - splice.end) : bytes,
    );
    this.#contents.set(id, { id, start, length, splice: isWorthwhile ? splice : undefined, isListed: false });
    return id;
  }

  /** Compresses bytes onto the tape. */
  async #write(bytes: Buffer): Promise<Span> {
    if (bytes.length > maxSmallBytes) return this.#stream([bytes]);
    const start = this.#tape.length;
    await this.#tape.append(await compress(bytes));
    return { start, length: this.#tape.length - start };
  }

  /** As `#write`, for more than should be held in memory at once. */
  async #stream(pieces: Iterable<Buffer | string>): Promise<Span> {
    const tape = this.#tape;
    const start = tape.length;
    await pipeline(pieces, createDeflate({ chunkSize: 2 ** 18 }), async (output) => {
      for await (const piece of output) await tape.append(piece);
    });
    return { start, length: tape.length - start };
  }

  /** Ends the layer. The same changes always give the same blobs, and no change gives none. */
  async finish(files: Difference[], git: Difference[] = []): Promise<StoredBlob[]> {
    if (files.length + git.length === 0) return [];
    const contents: Added[] = [];
    for (const differences of [files, git]) {
      for await (const some of inSlices(differences)) {
        for (const { after } of some) {
          const content = hasContent(after) && this.#contents.get(after.id);
          if (!content || content.isListed) continue;
          content.isListed = true;
          contents.push(content);
        }
      }
    }
    const toChange = ({ path, after }: Difference): Change => [
      path,
      after ? { mode: after.mode, id: after.id } : null,
    ];
    const toLength = ({ id, length, splice }: Added): unknown[] =>
      splice ? [id, length, splice] : [id, length];
    const text = function* (): Generator<string> {
      yield* jsonList('{"files":[', files, toChange);
      yield* jsonList('],"git":[', git, toChange);
      yield* jsonList('],"lengths":[', contents, toLength);
      yield ']}';
    };
    const table = await (files.length + git.length > sliceItems
      ? this.#stream(text())
      : this.#write(Buffer.from([...text()].join(''))));
    const header = Buffer.alloc(4);
    header.writeUInt32BE(table.length);
    await this.#tape.append(header);
    return this.#tape.toBlobs([{ start: table.start + table.length, length: 4 }, table].concat(contents));
  }
}

/** `opening`, and then the items of a JSON array that may be too long to write at one go. */
function* jsonList<T>(opening: string, items: T[], toJson: (item: T) => unknown): Generator<string> {
  yield opening;
  for (let start = 0; start < items.length; start += sliceItems) {
    const some = items.slice(start, start + sliceItems).map(toJson);
    yield (start > 0 ? ',' : '') + JSON.stringify(some).slice(1, -1);
  }
}

const knownModes = new Set<string>(Object.values(modes));

function check([path, entry]: Change): void {
  if (typeof path !== 'string' || !isSafePath(path)) {
    throw damaged(`the path ${JSON.stringify(path)} is not allowed`);
  }
  if (entry && !(knownModes.has(entry.mode) && objectIdPattern.test(entry.id))) {
    throw damaged(`the entry for ${listPaths([path])} is not valid`);
  }
}

/** A layer's table, checked. Its contents lie in order from `offset`, which counts from the layer's start. */
export interface Table extends Layer {
  lengths: Array<[id: string, length: number, splice?: Splice]>;
  offset: number;
}

/** Reads the table of the layer that lies from `start` to the end of `tape`. */
export async function readTable(tape: Tape, start: number): Promise<Table> {
  let end = start;
  const next = (length: number): Span => {
    if (!(Number.isInteger(length) && length >= 0 && end + length <= tape.length)) {
      throw damaged('a snapshot is cut short');
    }
    end += length;
    return { start: end - length, length };
  };
  try {
    const text = decompress(tape.read(next(tape.read(next(4)).readUInt32BE()))).toString();
    const offset = end - start;
    const { files, git, lengths } = JSON.parse(text);
    if (![files, git, lengths].every(Array.isArray)) throw damaged('a snapshot lists no changes');
    for await (const some of inSlices<Change>(files.concat(git))) some.forEach(check);
    for await (const some of inSlices<Table['lengths'][number]>(lengths)) {
      for (const [, length, splice] of some) {
        if (splice && !objectIdPattern.test(splice.of)) throw damaged('a file refers to no earlier one');
        next(length);
      }
    }
    return { files, git, lengths, offset };
  } catch (error) {
    throw TerretError.is(error) ? error : damaged('a snapshot cannot be read', error);
  }
}
