import { setImmediate } from 'node:timers/promises';

export interface Memory {
  /** JavaScript objects and buffers on the main thread. */
  heldMb: number;
  /** The whole process, with its threads. */
  residentMb: number;
}

/** After a full collection, which needs `--expose-gc`. */
export async function memory(): Promise<Memory> {
  for (let pass = 0; pass < 3; pass++) {
    (gc as () => void)();
    await setImmediate();
  }
  const { heapUsed, external, rss } = process.memoryUsage();
  return { heldMb: (heapUsed + external) / 2 ** 20, residentMb: rss / 2 ** 20 };
}
