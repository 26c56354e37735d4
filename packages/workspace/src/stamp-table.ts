import { availableParallelism } from 'node:os';
import { extname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { pacer } from './files.ts';
import { largeTree } from './limits.ts';
import type { BytePath } from './paths.ts';
import { batchSize, checkBatch, type StampJob, takeBatch, threadName } from './stamp-job.ts';
import { type Stamp, sharedStamps, stampAt, writeStamp } from './stamps.ts';

const maxThreads = 3;
const idleMs = 60_000;

/** The threads of this process that help to check stamps. They end when they have been idle for a while. */
const threads = new Set<Worker>();
let idle: NodeJS.Timeout | undefined;

function startThread(): void {
  const file = join(import.meta.dirname, `stamp-job${extname(import.meta.filename)}`);
  const thread = new Worker(file, {
    workerData: threadName,
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 2 },
  });
  // Nobody waits for a thread, so one that fails only makes the check slower.
  thread.on('error', () => {}).on('exit', () => threads.delete(thread));
  threads.add(thread);
  thread.unref();
}

function share(job: StampJob): void {
  while (threads.size < Math.min(maxThreads, availableParallelism() - 1)) startThread();
  for (const thread of threads) thread.postMessage(job);
  clearTimeout(idle);
  idle = setTimeout(() => {
    for (const thread of threads) void thread.terminate();
  }, idleMs).unref();
}

/**
 * The stamps of many files, laid out so that several cores can check them, as git does. A row may have no
 * stamp. They are kept as plain numbers, which take a third of the memory that objects would.
 */
export class StampTable {
  readonly #paths: BytePath[] = [];
  /** The paths of the rows that the last check had, as a `StampJob` has them. */
  readonly #batches: string[] = [];
  #stamps = sharedStamps(batchSize);

  /** Returns the new row. */
  add(path: BytePath, stamp: Stamp): number {
    const row = this.#paths.push(path) - 1;
    if (4 * row === this.#stamps.length) {
      const larger = sharedStamps(2 * row);
      larger.set(this.#stamps);
      this.#stamps = larger;
    }
    this.set(row, stamp);
    return row;
  }

  set(row: number, stamp: Stamp | undefined): void {
    writeStamp(this.#stamps, row, stamp);
  }

  at(row: number): Stamp | undefined {
    return stampAt(this.#stamps, row);
  }

  /** For each file below `root`, 1 if its stamp still holds. A stamp that fails is dropped. */
  async check(root: string): Promise<Uint8Array> {
    const size = this.#paths.length;
    const batches = this.#batches;
    // The last batch may have grown.
    batches.pop();
    for (let at = batches.length * batchSize; at < size; at += batchSize)
      batches.push(this.#paths.slice(at, at + batchSize).join('\0'));
    const job: StampJob = {
      root,
      batches,
      stamps: this.#stamps,
      next: new Int32Array(new SharedArrayBuffer(4)),
      done: new Uint8Array(new SharedArrayBuffer(batches.length)),
      holds: new Uint8Array(new SharedArrayBuffer(size)),
    };
    if (size >= largeTree) share(job);
    const pause = pacer();
    for (let batch = takeBatch(job); batch !== undefined; batch = takeBatch(job)) {
      checkBatch(job, batch);
      await pause(batchSize);
    }
    // To check a thread's unfinished batch again is quicker than to hear from it.
    for (const batch of batches.keys()) if (!Atomics.load(job.done, batch)) checkBatch(job, batch);
    // A thread that is late may still write to the shared array.
    const holds = job.holds.slice();
    for (let row = 0; row < size; row++) if (!holds[row]) this.set(row, undefined);
    return holds;
  }
}
