import { emptyHead, sealRecords, toBlob } from '@terret/protocol';
import { expect } from 'vitest';
import { awkward, hold, note, outcome, type StoreTest, seed, summaryOf, take } from './fixtures.ts';

export function logCases(test: StoreTest): void {
  test('reads back what was appended, from any cursor', async (store) => {
    const { records } = await seed(
      store,
      'a',
      Array.from({ length: 150 }, (_, n) => note(`${n}`)),
    );
    expect(await store.read('a')).toEqual(records);
    expect(await store.read('a', { after: 70, limit: 3 })).toEqual(records.slice(70, 73));
    expect(await store.read('a', { after: 150 })).toEqual([]);
    expect(await store.read('a', { after: 999 })).toEqual([]);
    expect((await take(store, 'a')).head).toEqual({ seq: 150, hash: records.at(-1)?.hash });
  });

  test('keeps awkward text, key order and a 5 MB line exactly', async (store) => {
    const output = { zebra: awkward, a: 1e21, [awkward]: 'x'.repeat(5_000_000) };
    const summary = { ...summaryOf('a', 'completed'), text: awkward, output: { zebra: 1, a: 2 } };
    const { records } = await seed(
      store,
      'a',
      [{ kind: 'stop', data: { turn: 1, status: 'completed', output } }],
      { summary },
    );
    expect(JSON.stringify(await store.read('a')) === JSON.stringify(records)).toBe(true);
    expect(JSON.stringify((await store.describe('a'))?.summary)).toBe(JSON.stringify(summary));
  });

  test('takes a repeated batch as done, and charges it once', async (store) => {
    const writer = await take(store, 'a');
    await writer.append(await writer.charge(hold('r1', 7, { key: 'pool', capNano: 7 })));
    expect(await store.read('a')).toHaveLength(1);
    expect(await store.balances(['pool'])).toEqual([{ spentNano: 0, heldNano: 7 }]);
  });

  test('refuses records that do not continue the head, or do not match their hash', async (store) => {
    const writer = await take(store, 'a');
    const rival = writer.seal([note('rival')]);
    const { records } = await writer.write();
    const altered = writer.seal();
    for (const record of altered.records) record.epoch = 99;
    const gap = writer.seal([note('two'), note('three')]);
    gap.records.shift();
    for (const batch of [rival, altered, gap])
      expect(await outcome(writer.append(batch))).toBe('wrong_state');
    expect(await store.read('a')).toEqual(records);
  });

  test('commits nothing of a batch that is refused', async (store) => {
    const writer = await take(store, 'a');
    await writer.write();
    const before = await store.describe('a');
    const blob = toBlob(Buffer.from('bytes'));
    const charges = [hold('r1', 5, { key: 'a' }, { key: 'b', capNano: 4 })];
    const refused = writer.write(undefined, { blobs: [blob], charges, summary: summaryOf('a', 'failed') });
    expect(await outcome(refused)).toBe('budget_exhausted');
    expect(await store.describe('a')).toEqual(before);
    expect(await outcome(store.blob(blob.hash))).toBe('damaged');
    expect(await store.balances(['a'])).toEqual([{ spentNano: 0, heldNano: 0 }]);
    expect(await Array.fromAsync(store.charges())).toEqual([]);
    expect(await outcome(writer.write())).toBe('ok');
  });

  test('has no session until its first record', async (store) => {
    const writer = await take(store, 'a');
    expect(writer.head).toEqual(emptyHead);
    await writer.close();
    expect(await store.describe('a')).toBeUndefined();
    expect(await store.list()).toEqual([]);
    expect(await outcome(store.read('a'))).toBe('not_found');
    expect(await outcome(store.remove('a'))).toBe('not_found');
    expect(await outcome(store.post('a', 'key', { type: 'cancel', turn: 1 }))).toBe('not_found');
  });

  test('continues an imported log with a later epoch than any in it', async (store) => {
    await seed(store, 'a', [], { records: sealRecords([note('imported')], emptyHead, 7) });
    expect((await take(store, 'a')).epoch).toBeGreaterThan(7);
  });

  test('refuses an unsafe id or a senseless cursor', async (store) => {
    await seed(store, 'a');
    for (const id of ['', '..', 'a/b', 'a\0']) expect(await outcome(take(store, id))).toBe('invalid_config');
    for (const after of [-1, 0.5, Number.NaN])
      expect(await outcome(store.read('a', { after }))).toBe('invalid_config');
  });

  test('fails once it is closed', async (store) => {
    const writer = await take(store, 'a');
    await store.close();
    expect(await outcome(writer.write())).toBe('store_failed');
  });
}
