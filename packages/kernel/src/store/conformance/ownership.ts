import { expect } from 'vitest';
import { currentHolder } from '../holder.ts';
import { outcome, remote, type StoreTest, seed, take } from './fixtures.ts';

export function ownershipCases(test: StoreTest): void {
  test('names the holder to a second opener or a remover', async (store) => {
    await (await take(store, 'a')).write();
    await expect(take(store, 'a')).rejects.toMatchObject({
      code: 'held',
      message: expect.stringMatching(/4242.*elsewhere/),
    });
    expect(await outcome(store.remove('a'))).toBe('held');
    expect(await store.describe('a')).toMatchObject({ holder: remote, summary: { status: 'running' } });
  });

  test('gives a new session to exactly one of many who open it at once', async (store) => {
    const outcomes = await Promise.all(Array.from({ length: 8 }, () => outcome(take(store, 'a'))));
    expect(outcomes.sort()).toEqual([...Array(7).fill('held'), 'ok']);
  });

  test('fences the earlier writer on a takeover, and its close does no harm', async (store) => {
    const first = await take(store, 'a');
    const last = await first.write();
    const second = await take(store, 'a', { force: true });
    expect(second.epoch).toBeGreaterThan(first.epoch);
    for (const late of [() => first.write(), () => first.append(last), () => first.renew()]) {
      expect(await outcome(late())).toBe('fenced');
    }
    await first.close();
    expect(await outcome(take(store, 'a'))).toBe('held');
    expect(await outcome(second.write())).toBe('ok');
  });

  test('shows the new writer every append that beat its takeover', async (store) => {
    let writer = await take(store, 'a');
    for (let round = 0; round < 10; round++) {
      const [appended, next] = await Promise.all([
        outcome(writer.write()),
        take(store, 'a', { force: true }),
      ]);
      expect(next.head.seq).toBe(writer.head.seq + (appended === 'fenced' ? 0 : 1));
      writer = next;
    }
  });

  test('frees the session on close, and fences the closed writer', async (store) => {
    const writer = await take(store, 'a');
    await Promise.all([writer.write(), writer.close(), writer.close()]);
    expect(await outcome(writer.write())).toBe('fenced');
    expect(await outcome(writer.renew())).toBe('fenced');
    expect((await take(store, 'a')).head.seq).toBe(1);
  });

  test('reports a lapsed lease as interrupted, and lets another take the session', async (store) => {
    const writer = await take(store, 'a', { leaseMs: 1 });
    await writer.write();
    await expect.poll(async () => (await store.describe('a'))?.summary.status).toBe('interrupted');
    expect((await store.describe('a'))?.holder).toBeUndefined();
    await take(store, 'a');
    expect(await outcome(writer.write())).toBe('fenced');
  });

  test('revives a lapsed lease that nobody took when its writer renews', async (store) => {
    const writer = await take(store, 'a', { leaseMs: 300 });
    await writer.write();
    const holder = async (): Promise<unknown> => (await store.describe('a'))?.holder;
    await expect.poll(holder).toBeUndefined();
    await expect.poll(() => writer.renew().then(holder)).toEqual(remote);
  });

  test('does not wait out the lease of a dead process on this machine', async (store) => {
    await take(store, 'alive', { holder: currentHolder() });
    await take(store, 'dead', { holder: { ...currentHolder(), started: 'an earlier process of this pid' } });
    expect(await outcome(take(store, 'alive'))).toBe('held');
    expect(await outcome(take(store, 'dead'))).toBe('ok');
  });

  test('keeps a writer fenced after its session is removed and made again', async (store) => {
    const zombie = await take(store, 'a');
    const firstBatch = await zombie.write();
    await store.remove('a', { force: true });
    expect(await outcome(zombie.renew())).toBe('fenced');
    const next = await take(store, 'a');
    expect(next.head.seq).toBe(0);
    expect(next.epoch).toBeGreaterThan(zombie.epoch);
    expect(await outcome(zombie.append(firstBatch))).toBe('fenced');
  });

  test('removes one session and leaves its neighbours', async (store) => {
    for (const id of ['a', 'A', 'a.1']) await seed(store, id);
    await store.remove('a');
    expect(await outcome(store.remove('a'))).toBe('not_found');
    expect((await store.list()).map((info) => info.summary.id)).toEqual(['a.1', 'A']);
    expect(await store.read('A')).toHaveLength(1);
  });
}
