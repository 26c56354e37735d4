import fs from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { ifPresent, inspect } from './files.ts';
import { stampOf } from './stamps.ts';

// A folder in the cache that is never written to again carries the checksums of its files.

const listName = 'checksums';
const maxRemembered = 1000;

/** The folders that this process has found sound, with the stamps that their files had. */
const sound = new Map<string, string>();

async function checksumsOf(folder: string, names: string[]): Promise<string> {
  const piece = Buffer.allocUnsafeSlow(2 ** 20);
  const sums: number[] = [];
  for (const name of names) {
    await using file = await open(join(folder, name));
    let sum = 0;
    for (let bytesRead = piece.length; bytesRead > 0; ) {
      ({ bytesRead } = await file.read(piece));
      sum = crc32(piece.subarray(0, bytesRead), sum);
    }
    sums.push(sum);
  }
  return sums.join();
}

export async function writeChecksums(folder: string, names: string[]): Promise<void> {
  fs.writeFileSync(join(folder, listName), await checksumsOf(folder, names), { flush: true });
}

/** Whether these files are as `writeChecksums` found them. They are read once, and again if they are touched. */
export async function isSound(folder: string, names: string[]): Promise<boolean> {
  const now = Date.now();
  const found = names.flatMap((name) => inspect(join(folder, name)) ?? []);
  if (found.length < names.length) return false;
  const stamps = found.map((stats) => stampOf(stats, now));
  const key = JSON.stringify(stamps);
  if (sound.get(folder) === key) return true;
  const listed = ifPresent(() => fs.readFileSync(join(folder, listName), 'utf8'));
  if (listed !== (await checksumsOf(folder, names).catch(() => null))) return false;
  if (sound.size >= maxRemembered) sound.clear();
  if (stamps.every(Boolean)) sound.set(folder, key);
  return true;
}
