import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { type StoredBlob, toBlob } from '@terret/protocol';
import type { Cache } from './cache.ts';
import { maxBlobBytes, maxHeldBytes } from './limits.ts';
import { damaged } from './objects.ts';

/** Some bytes of a tape. */
export interface Span {
  start: number;
  length: number;
}

const pieceBytes = 2 ** 18;

// Blobs outlive the call that made them, and nothing says when their holder is done.
const openFiles = new FinalizationRegistry<number>((descriptor) => fs.closeSync(descriptor));

/**
 * Bytes that are appended and then read at any place. Only the newest are held in memory. The rest
 * are in an open file, so they stay readable even if the cache is deleted.
 */
export class Tape {
  readonly #cache: Cache;
  #descriptor: number | undefined;
  #written = 0;
  #tail = Buffer.alloc(0);
  length = 0;

  constructor(cache: Cache) {
    this.#cache = cache;
  }

  /** A file that nothing changes, as a tape to read. */
  static of(cache: Cache, path: string): Tape {
    const tape = new Tape(cache);
    tape.length = tape.#written = fs.fstatSync(tape.#open(path, 'r')).size;
    return tape;
  }

  /** One call at a time. */
  async append(bytes: Uint8Array): Promise<void> {
    for (let done = 0; done < bytes.length; ) {
      if (this.length - this.#written === maxHeldBytes) await this.#flush();
      const held = this.length - this.#written;
      const part = bytes.subarray(done, done + maxHeldBytes - held);
      if (held + part.length > this.#tail.length) {
        const larger = Buffer.allocUnsafeSlow(Math.min(maxHeldBytes, 2 * (held + part.length)));
        this.#tail.copy(larger, 0, 0, held);
        this.#tail = larger;
      }
      this.#tail.set(part, held);
      this.length += part.length;
      done += part.length;
    }
  }

  read(span: Span): Buffer {
    return this.#gather([span]);
  }

  *pieces({ start, length }: Span): Generator<Buffer> {
    for (let done = 0; done < length; done += pieceBytes)
      yield this.read({ start: start + done, length: Math.min(pieceBytes, length - done) });
  }

  /** Joins spans and cuts them into blobs. Past what a tape holds in memory, a blob's bytes are read on demand. */
  async toBlobs(spans: Span[] = [{ start: 0, length: this.length }]): Promise<StoredBlob[]> {
    const groups: Span[][] = [];
    let room = 0;
    for (let { start, length } of spans) {
      while (length > 0) {
        if (room === 0) groups.push([]);
        room ||= maxBlobBytes;
        const taken = Math.min(length, room);
        const [group, last] = [groups.at(-1), groups.at(-1)?.at(-1)];
        if (last && last.start + last.length === start) last.length += taken;
        else group?.push({ start, length: taken });
        [start, length, room] = [start + taken, length - taken, room - taken];
      }
    }
    const blobs: StoredBlob[] = [];
    for (const group of groups) {
      if (blobs.length > 0) await setImmediate();
      const blob = toBlob(this.#gather(group));
      blobs.push(this.length > maxHeldBytes ? this.#onDemand(blob.hash, group) : blob);
    }
    return blobs;
  }

  #onDemand(hash: string, spans: Span[]): StoredBlob {
    const gather = (): Buffer => this.#gather(spans);
    return {
      hash,
      get bytes() {
        return gather();
      },
    };
  }

  #gather(spans: Span[]): Buffer {
    const bytes = Buffer.allocUnsafeSlow(spans.reduce((sum, { length }) => sum + length, 0));
    let offset = 0;
    for (const { start, length } of spans) {
      const inFile = Math.min(length, Math.max(0, this.#written - start));
      if (inFile > 0 && fs.readSync(this.#descriptor as number, bytes, offset, inFile, start) < inFile) {
        throw damaged('a file in the cache was cut short');
      }
      if (inFile < length) {
        this.#tail.copy(
          bytes,
          offset + inFile,
          start + inFile - this.#written,
          start + length - this.#written,
        );
      }
      offset += length;
    }
    return bytes;
  }

  #open(path: string, flags: string): number {
    this.#descriptor = fs.openSync(path, flags, 0o600);
    openFiles.register(this, this.#descriptor);
    return this.#descriptor;
  }

  async #flush(): Promise<void> {
    if (this.#descriptor === undefined) {
      const path = this.#cache.path('scratch', randomUUID());
      this.#open(path, 'wx+');
      fs.unlinkSync(path);
    }
    fs.writeFileSync(this.#descriptor as number, this.#tail);
    this.#written = this.length;
    await setImmediate();
  }
}
