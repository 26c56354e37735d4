/** A file stored as an edit of an earlier one: that file's start and end, around new bytes. */
export interface Splice {
  /** The id of the earlier file. */
  of: string;
  start: number;
  end: number;
}

/** Smaller files are stored whole: they compress to a few KB. */
export const minSpliceBytes = 16_384;

const block = 256;

/** How many bytes, in whole blocks, two versions share at their start and at their end. */
export function findShared(before: Buffer, after: Buffer): Omit<Splice, 'of'> {
  const limit = Math.min(before.length, after.length) - block;
  const isShared = (a: number, b: number): boolean => before.compare(after, b, b + block, a, a + block) === 0;
  let [start, end] = [0, 0];
  while (start <= limit && isShared(start, start)) start += block;
  while (start + end <= limit && isShared(before.length - end - block, after.length - end - block)) {
    end += block;
  }
  return { start, end };
}

export const applySplice = (before: Buffer, { start, end }: Splice, middle: Buffer): Buffer =>
  Buffer.concat([before.subarray(0, start), middle, before.subarray(before.length - end)]);
