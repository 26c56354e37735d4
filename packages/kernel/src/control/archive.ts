import { pipeline } from 'node:stream';
import { createGunzip, createGzip } from 'node:zlib';
import {
  assertSessionId,
  blobsOf,
  emptyHead,
  type JsonObject,
  LogRecord,
  type StoredBlob,
  TerretError,
  toBlob,
  validate,
  verifyChain,
} from '@terret/protocol';
import split from 'split2';

// A session file is gzipped JSON lines: a header, each record, then each blob in base64.
const format = 'terret-session';
const version = 1;
const lineLimit = 128 * 2 ** 20;
/** Far above what a model's call nests, and below where writing JSON runs out of stack. */
const depthLimit = 1000;

export interface Archive {
  id: string;
  records: LogRecord[];
  blobs: StoredBlob[];
}

/** A pipeline destroys its last stream with any error, so whoever reads that stream gets it. */
const seenByReader = (): void => {};

export const hashesIn = (records: LogRecord[]): Set<string> => new Set(records.flatMap(blobsOf));

export function writeArchive(
  id: string,
  records: LogRecord[],
  load: (hash: string) => Promise<Uint8Array>,
): AsyncIterable<Uint8Array> {
  async function* lines(): AsyncGenerator<string> {
    yield `${JSON.stringify({ format, version, id, head: records.at(-1)?.hash })}\n`;
    for (const record of records) yield `${JSON.stringify({ record })}\n`;
    for (const hash of hashesIn(records))
      yield `${JSON.stringify({ blob: Buffer.from(await load(hash)).toString('base64') })}\n`;
  }
  return pipeline(lines(), createGzip(), seenByReader);
}

/** It looks at the text, because parsing a line of nothing but brackets would take gigabytes. */
function nestsTooDeep(json: string): boolean {
  let [depth, inText] = [0, false];
  for (let at = 0; at < json.length && depth <= depthLimit; at++) {
    const char = json[at];
    if (char === '"') inText = !inText;
    else if (inText) at += Number(char === '\\');
    else depth += Number(char === '[' || char === '{') - Number(char === ']' || char === '}');
  }
  return depth > depthLimit;
}

function parseLine(text: string, number: number): JsonObject {
  if (nestsTooDeep(text)) throw new Error(`line ${number} nests more than ${depthLimit} levels deep`);
  try {
    return Object(JSON.parse(text));
  } catch (cause) {
    throw new Error(number === 1 ? 'it is not a Terret session file' : `line ${number} is not JSON`, {
      cause,
    });
  }
}

function checkHeader(header: JsonObject): JsonObject {
  if (header.format !== format || typeof header.version !== 'number' || typeof header.id !== 'string')
    throw new Error('it is not a Terret session file');
  if (header.version !== version)
    throw new Error(`it has format ${header.version}, so it needs a newer Terret`);
  assertSessionId(header.id.slice(0, 200));
  return header;
}

/** Holds chunks back until one ends a line. `split` copies all of an unfinished line at each chunk. */
async function* toLineEnds(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let [held, length]: [Buffer[], number] = [[], 0];
  for await (const chunk of chunks) {
    held.push(chunk);
    length += chunk.length;
    if (length > lineLimit) throw new Error(`it has a line of more than ${lineLimit / 2 ** 20} MiB`);
    if (!chunk.includes('\n')) continue;
    yield Buffer.concat(held);
    [held, length] = [[], 0];
  }
  if (length > 0) yield Buffer.concat(held);
}

async function parse(file: AsyncIterable<Uint8Array>, maxBytes: number): Promise<Archive> {
  async function* limit(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let bytes = 0;
    for await (const chunk of chunks) {
      bytes += chunk.length;
      if (bytes > maxBytes) throw new Error(`it unpacks to more than the limit of ${maxBytes} bytes`);
      yield chunk;
    }
  }
  const lines = pipeline(file, createGunzip(), limit, toLineEnds, split(), seenByReader);
  let header: JsonObject | undefined;
  let head = emptyHead;
  const records: LogRecord[] = [];
  const blobs: StoredBlob[] = [];
  for await (const text of lines) {
    const line = parseLine(text, header ? records.length + blobs.length + 2 : 1);
    if (!header) header = checkHeader(line);
    else if (typeof line.blob === 'string') blobs.push(toBlob(Buffer.from(line.blob, 'base64')));
    else {
      const record = validate(LogRecord, line.record, `record ${records.length + 1}`);
      head = verifyChain(String(header.id), [record], head);
      records.push(record);
    }
  }
  const [first] = records;
  if (first?.kind !== 'session' || first.data.id !== header?.id)
    throw new Error('it does not begin with its session');
  if (head.hash !== header.head) throw new Error('its log is cut short');
  const needed = hashesIn(records);
  const [missing] = needed.difference(new Set(blobs.map(({ hash }) => hash)));
  if (missing) throw new Error(`the blob ${missing} is missing or altered`);
  return { id: first.data.id, records, blobs: blobs.filter(({ hash }) => needed.has(hash)) };
}

/** Reads a whole file and verifies its schema, chain and blobs. Throws `damaged` with the cause. */
export async function readArchive(file: AsyncIterable<Uint8Array>, maxBytes: number): Promise<Archive> {
  try {
    return await parse(file, maxBytes);
  } catch (cause) {
    const { message } = TerretError.from(cause);
    const isZlib = /^Z_/.test(Object(cause).code);
    const reason = isZlib ? `it is damaged, cut short or not a Terret session file (${message})` : message;
    throw new TerretError('damaged', `The session file was refused: ${reason}`, {
      cause,
    });
  }
}
