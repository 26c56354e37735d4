import { toBlob } from '@terret/protocol';
import { expect } from 'vitest';
import { outcome, resultIn, type StoreTest, seed, take } from './fixtures.ts';

export function blobCases(test: StoreTest): void {
  const blob = toBlob(Uint8Array.from({ length: 256 }, (_, byte) => byte));

  test('returns every byte value, and an empty blob', async (store) => {
    const blobs = [blob, toBlob(new Uint8Array())];
    await seed(store, 'a', blobs.map(resultIn), { blobs: [...blobs, blob] });
    for (const { hash, bytes } of blobs) expect([...(await store.blob(hash))]).toEqual([...bytes]);
  });

  test('refuses a record whose blob is missing or is not what its hash says', async (store) => {
    expect(await outcome(seed(store, 'a', [resultIn(blob)]))).toBe('wrong_state');
    const blobs = [{ hash: blob.hash, bytes: Buffer.from('other') }];
    expect(await outcome(seed(store, 'b', [resultIn(blob)], { blobs }))).toBe('wrong_state');
  });

  test('keeps a blob until the last session that refers to it is removed', async (store) => {
    await seed(store, 'origin', [resultIn(blob)], { blobs: [blob] });
    await seed(store, 'fork', [resultIn(blob)]);
    await store.remove('origin');
    expect(await outcome(store.blob(blob.hash))).toBe('ok');
    await store.remove('fork');
    await expect(store.blob(blob.hash)).rejects.toMatchObject({
      code: 'damaged',
      message: expect.stringContaining(blob.hash),
    });
  });

  test('never commits a reference to a blob that a concurrent removal collects', async (store) => {
    for (let round = 0; round < 12; round++) {
      const shared = toBlob(Buffer.from(`round ${round}`));
      await seed(store, `origin${round}`, [resultIn(shared)], { blobs: [shared] });
      const fork = await take(store, `fork${round}`);
      const [forked] = await Promise.all([
        outcome(fork.write([resultIn(shared)], { blobs: round % 2 ? [shared] : [] })),
        store.remove(`origin${round}`),
      ]);
      expect([forked, await outcome(store.blob(shared.hash))]).toEqual(
        forked === 'ok' || round % 2 ? ['ok', 'ok'] : ['wrong_state', 'damaged'],
      );
    }
  });
}
