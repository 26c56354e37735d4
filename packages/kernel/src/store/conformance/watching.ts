import { expect } from 'vitest';
import type { SessionStore } from '../store.ts';
import { awkward, note, outcome, type StoreTest, seed, summaryOf, take } from './fixtures.ts';

const ids = async (store: SessionStore, options?: Parameters<SessionStore['list']>[0]): Promise<string[]> =>
  (await store.list(options)).map((info) => info.summary.id);

export function watchingCases(test: StoreTest): void {
  const { signal } = new AbortController();

  test('pages newest first by creation, even when the cursor was removed', async (store) => {
    for (const id of ['b', 'd', 'a', 'c', 'b']) await seed(store, id);
    expect(await ids(store)).toEqual(['c', 'a', 'd', 'b']);
    expect(await ids(store, { limit: 2 })).toEqual(['c', 'a']);
    await store.remove('a');
    expect(await ids(store, { after: 'a' })).toEqual(['d', 'b']);
  });

  test('filters by the status that a reader sees', async (store) => {
    await seed(store, 'gone');
    await seed(store, 'done', undefined, { summary: summaryOf('done', 'completed') });
    for (const id of ['live1', 'live2']) await (await take(store, id)).write();
    expect(await ids(store, { status: 'running' })).toEqual(['live2', 'live1']);
    expect(await ids(store, { status: 'interrupted', limit: 1 })).toEqual(['gone']);
    expect(await ids(store, { status: 'completed' })).toEqual(['done']);
  });

  test('tails old records, then new ones, until the signal', async (store) => {
    const writer = await take(store, 'a');
    await writer.write(Array.from({ length: 300 }, () => note('old')));
    const stop = new AbortController();
    const seen: number[] = [];
    const tailing = (async (): Promise<void> => {
      for await (const { seq } of store.tail('a', { after: 1, signal: stop.signal })) seen.push(seq);
    })();
    await expect.poll(() => seen.length).toBe(299);
    await writer.write();
    await expect.poll(() => seen.length).toBe(300);
    stop.abort();
    await tailing;
    expect(seen).toEqual(Array.from({ length: 300 }, (_, n) => n + 2));
  });

  test('ends a tail on removal, and does not follow a new session of the same id', async (store) => {
    expect(await outcome(Array.fromAsync(store.tail('a', { signal })))).toBe('not_found');
    await seed(store, 'a');
    const tail = store.tail('a', { signal })[Symbol.asyncIterator]();
    await tail.next();
    await store.remove('a');
    await seed(store, 'a', [note('one'), note('two')]);
    expect((await tail.next()).done).toBe(true);
  });

  test('delivers mail in order, exactly as posted, until the session is removed', async (store) => {
    await seed(store, 'a');
    const steer = { type: 'steer', turn: 1, text: awkward } as const;
    await store.post('a', awkward, steer);
    await store.post('a', 'stop', { type: 'cancel', turn: 1 });
    const [first, second] = await store.mail('a');
    expect(first).toMatchObject({ key: awkward, mail: steer });
    expect(await store.mail('a', first?.number)).toEqual([second]);
    await store.remove('a');
    await seed(store, 'a');
    expect(await store.mail('a')).toEqual([]);
  });

  test('lets exactly one of many concurrent posts have a key', async (store) => {
    await seed(store, 'a');
    const won = await Promise.all(
      [0, 1, 2, 3].map((turn) => store.post('a', 'key', { type: 'cancel', turn })),
    );
    expect(won.filter(Boolean)).toHaveLength(1);
    expect((await store.mail('a')).map(({ mail }) => mail)).toEqual([
      { type: 'cancel', turn: won.indexOf(true) },
    ]);
  });
}
