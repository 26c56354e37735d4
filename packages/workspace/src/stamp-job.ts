import { lstatSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { locate } from './paths.ts';
import { stampAt, stillHolds } from './stamps.ts';

/** Files whose stamps several threads check together, a batch at a time. The arrays are in shared memory. */
export interface StampJob {
  root: string;
  /** The paths of each batch, joined by NUL. */
  batches: string[];
  stamps: Float64Array;
  /** Its one number is the next batch that no thread has taken. */
  next: Int32Array;
  /** 1 for each batch that is checked. */
  done: Uint8Array;
  /** 1 for each file whose stamp holds. */
  holds: Uint8Array;
}

export const batchSize = 256;
export const threadName = 'terret-stamps';

const quietly = { throwIfNoEntry: false } as const;

export function checkBatch({ root, batches, stamps, done, holds }: StampJob, batch: number): void {
  let row = batch * batchSize;
  for (const path of (batches[batch] as string).split('\0')) {
    try {
      const stamp = stampAt(stamps, row);
      const stats = stamp && lstatSync(locate(root, path), quietly);
      if (stats && stillHolds(stamp, stats)) holds[row] = 1;
    } catch {
      // The caller looks at such a file itself, and learns why.
    }
    row++;
  }
  Atomics.store(done, batch, 1);
}

export function takeBatch({ next, batches }: StampJob): number | undefined {
  const batch = Atomics.add(next, 0, 1);
  return batch < batches.length ? batch : undefined;
}

if (workerData === threadName) {
  parentPort?.on('message', (job: StampJob) => {
    for (let batch = takeBatch(job); batch !== undefined; batch = takeBatch(job)) checkBatch(job, batch);
  });
}
