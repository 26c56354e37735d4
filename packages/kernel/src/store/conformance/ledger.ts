import { expect } from 'vitest';
import { awkward, booking, hold, outcome, type StoreTest, take } from './fixtures.ts';

export function ledgerCases(test: StoreTest): void {
  const pool = { key: 'pool', capNano: 100 };

  test('replaces a hold with its booking, once', async (store) => {
    const writer = await take(store, 'a');
    const held = { ...hold('r1', 60, pool, { key: 'own' }), label: awkward };
    await writer.charge(held);
    expect(await store.balances(['unused', 'own'])).toEqual([
      { spentNano: 0, heldNano: 0 },
      { spentNano: 0, heldNano: 60 },
    ]);
    await writer.charge(booking(held, 10));
    await writer.charge(booking(held, 99));
    expect(await outcome(writer.charge(held))).toBe('wrong_state');
    expect(await store.balances(['pool'])).toEqual([{ spentNano: 10, heldNano: 0 }]);
    expect(await Array.fromAsync(store.charges())).toEqual([booking(held, 10)]);
  });

  test('admits holds up to the cap exactly, counting those of the same batch', async (store) => {
    const writer = await take(store, 'a');
    expect(await outcome(writer.charge(hold('r1', 60, pool), hold('r2', 41, pool)))).toBe('budget_exhausted');
    expect(await outcome(writer.charge(hold('r1', 60, pool, pool), hold('r2', 40, pool)))).toBe('ok');
    expect(await outcome(writer.charge(hold('r3', 1, pool)))).toBe('budget_exhausted');
    expect(await outcome(writer.charge(hold('r3', 1, { ...pool, capNano: 101 })))).toBe('ok');
    expect(await outcome(writer.charge(hold('r4', -1, pool)))).toBe('wrong_state');
  });

  test('books the true cost even when it is past the cap', async (store) => {
    const writer = await take(store, 'a');
    await writer.charge(hold('r1', 100, pool));
    await writer.charge(booking(hold('r1', 100, pool), 1e15));
    expect(await store.balances(['pool'])).toEqual([{ spentNano: 1e15, heldNano: 0 }]);
  });

  test('never lets concurrent sessions overdraw pools, whatever order they name them in', async (store) => {
    const pools = [pool, { key: 'team', capNano: 1000 }];
    const outcomes = await Promise.all(
      Array.from({ length: 20 }, async (_, n) => {
        const writer = await take(store, `s${n}`);
        return outcome(writer.charge(hold(`r${n}`, 30, ...(n % 2 ? pools : pools.toReversed()))));
      }),
    );
    expect(outcomes.sort()).toEqual([...Array(17).fill('budget_exhausted'), 'ok', 'ok', 'ok']);
    expect(await store.balances(['pool', 'team'])).toEqual(Array(2).fill({ spentNano: 0, heldNano: 90 }));
  });

  test('counts a hold as spent once its writer lapses, closes, is replaced or is removed', async (store) => {
    await (await take(store, 'lapsed', { leaseMs: 1 })).charge(hold('r1', 1, pool));
    const closed = await take(store, 'closed');
    await closed.charge(hold('r2', 2, pool));
    await closed.close();
    await (await take(store, 'replaced')).charge(hold('r3', 4, pool));
    const successor = await take(store, 'replaced', { force: true });
    await (await take(store, 'removed')).charge(hold('r4', 8, pool));
    await store.remove('removed', { force: true });
    await successor.charge(hold('r5', 16, pool));
    await expect.poll(() => store.balances(['pool'])).toEqual([{ spentNano: 15, heldNano: 16 }]);

    await successor.charge(booking(hold('r3', 4, pool), 4));
    expect(await store.balances(['pool'])).toEqual([{ spentNano: 15, heldNano: 16 }]);
    expect(await Array.fromAsync(store.charges())).toHaveLength(5);
  });

  test('lists a long ledger oldest first, from a time', async (store) => {
    const writer = await take(store, 'a');
    const late = { ...hold('late', 1), time: '2030-01-02T00:00:00.000Z' };
    const early = Array.from({ length: 510 }, (_, n) => hold(`r${n}`, 1));
    await writer.charge(late, ...early);
    expect(await Array.fromAsync(store.charges())).toEqual([...early, late]);
    expect(await Array.fromAsync(store.charges({ since: '2030-01-02T01:00:00+01:00' }))).toEqual([late]);
  });
}
