import { globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Cache } from './cache.ts';
import { LayerWriter } from './layer.ts';
import { modes } from './listing.ts';
import { readLayers } from './read-layers.ts';
import { Tape } from './tape.ts';

test('the noted tables of a long chain change no layer, and hide no lost blob', async () => {
  const directory = mkdtempSync(join(tmpdir(), 'terret-layers-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const cache = new Cache(directory);
  const [stored, lists] = [new Map(), []];
  for (let n = 0; n < 300; n++) {
    const writer = new LayerWriter(cache, 'sha1');
    const after = { mode: modes.file, id: await writer.add(Buffer.from(`${n}`), () => false) };
    const blobs = await writer.finish(n % 50 ? [{ path: `file${n}`, after }] : []);
    for (const { hash, bytes } of blobs) stored.set(hash, bytes);
    lists.push(blobs.map(({ hash }) => hash));
  }
  const load = async (hash) => stored.get(hash) ?? Promise.reject(new Error('lost'));
  const read = () => readLayers(cache, new Tape(cache), lists, load);

  const first = await read();
  expect(first.layers[7].files[0][0]).toBe('file7');
  const [note] = globSync(join(directory, 'notes/*'));
  const sound = readFileSync(note, 'utf8');
  expect(await read()).toEqual(first);
  writeFileSync(note, sound.replace('file7', 'file8'));
  expect(await read()).toEqual(first);
  expect(readFileSync(note, 'utf8')).toBe(sound);
  stored.delete(lists[7][0]);
  await expect(read()).rejects.toThrow('lost');
});
