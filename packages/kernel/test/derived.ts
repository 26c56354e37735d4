import { randomBytes } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { toBlob } from '@terret/protocol';
import { expect, it } from 'vitest';
import { reportSpend } from '../src/port/spend.ts';
import {
  awkward,
  booking,
  hold,
  note,
  outcome,
  resultIn,
  seed,
  summaryOf,
  take,
} from '../src/store/conformance/fixtures.ts';
import type { Charge, SessionStore } from '../src/store/store.ts';

type Fresh = () => Promise<{
  store: SessionStore;
  sql(statement: string): Promise<Record<string, unknown>[]>;
}>;

/** Line `n` of a ledger that spans a month's end, and has every kind of line. */
function line(n: number): Charge {
  const pools = [{ key: 'pool/team' }, { key: `pool/night@${n % 2}` }].slice(0, n % 3);
  const held = {
    ...hold(`r${n}`, 1000 + n, { key: `session/${n % 7}` }, ...pools),
    session: `s${n % 7}`,
    time: new Date(Date.parse('2030-01-29') + n * 600_000).toISOString(),
    model: `m${n % 2}`,
    ...(n % 5 > 0 && { label: n % 5 > 2 ? awkward : 'acme', repo: `/r${n % 4}`, profile: `p${n % 3}` }),
  };
  if (n % 101 === 0) return held;
  const usage = { input: n, cacheRead: 2, cacheWrite: 3, output: 4 };
  return { ...booking(held, n), ...(n % 11 === 0 ? { estimate: true } : { usage }) };
}

const queries = [
  ...['session', 'model', 'pool', 'label', 'day', 'month', 'repo', 'profile'].map((by) => ({ by })),
  { by: ['repo', 'day'], since: '2030-01-30', until: '2030-02-01' },
  { by: ['session', 'pool'], since: '2030-01-30T05:00+02:00', until: '2030-02-02T00:10Z' },
  { by: 'model', since: '2030-01-30T05:00Z', until: '2030-01-30T06:00Z' },
  { by: 'model', since: '2030-01-30T23:00Z', until: '2030-01-31T01:00Z' },
  { by: ['label', 'month'], until: '2030-01-31', profiles: ['', 'p1'] },
  { by: 'session', since: '2030-02-01', profiles: ['p2'] },
];

/** Each report is what a store with no totals gives, by reading every line. */
async function expectSameReports(store: SessionStore) {
  for (const query of queries) {
    const plain = await reportSpend({ ...store, totals: undefined }, query);
    expect(plain).not.toEqual([]);
    expect(await reportSpend(store, query)).toEqual(plain);
  }
}

/** What the SQL stores derive from the log and the ledger, and how they keep large batches. */
export function derivedData(fresh: Fresh) {
  const lines = Array.from({ length: 700 }, (_, n) => line(n));

  it('reports from running totals what the lines add up to, through later bookings', async () => {
    const { store, sql } = await fresh();
    const writer = await take(store, 's0');
    await writer.charge(...lines);
    expect(await sql('SELECT id FROM charges WHERE totalled = 0')).toHaveLength(7);
    await writer.charge(booking(line(101), 5), line(701));
    await expectSameReports(store);
    expect(await reportSpend(store, { by: 'day', profiles: [] })).toEqual([]);
  });

  it('adds up a ledger that has no totals once, whoever asks, and makes a damaged or lost total anew', async () => {
    const { store, sql } = await fresh();
    await seed(store, 's0', undefined, { charges: lines });
    await sql('DELETE FROM totals');
    await sql('UPDATE charges SET totalled = 0');
    const [first, second] = await Promise.all([1, 2].map(() => reportSpend(store, { by: 'model' })));
    expect([first, second]).toEqual(
      Array(2).fill(await reportSpend({ ...store, totals: undefined }, queries[1])),
    );
    expect(await sql('SELECT id FROM charges WHERE totalled = 0')).toHaveLength(7);
    await sql(`UPDATE totals SET body = replace(body, '"nano":1', '"nano":3')`);
    await expectSameReports(store);
    await sql(`DELETE FROM totals WHERE body LIKE '%"m1"%'`);
    await expectSameReports(store);
  });

  it.for(['nano = 0', 'nano = nano + 4611686018427387904', 'nano = 0, inverted = 0'])(
    'holds an account to its cap by its lines, when damage has set %s',
    async (damage) => {
      const { store, sql } = await fresh();
      const writer = await take(store, 'a');
      const pool = { key: 'pool/50%_"é"', capNano: 1000 };
      const small = Array.from({ length: 600 }, (_, n) => booking(hold(`r${n}`, 1, pool), 1));
      await writer.charge(
        ...small,
        hold('open', 100, pool),
        hold('other', 5, { key: pool.key.toUpperCase() }),
      );
      await sql(`UPDATE accounts SET ${damage}`);
      expect(await store.balances([pool.key])).toEqual([{ spentNano: 600, heldNano: 100 }]);
      expect(await outcome(writer.charge(hold('over', 301, pool)))).toBe('budget_exhausted');
      await writer.charge(hold('fits', 300, pool));
      expect(await sql('SELECT name FROM accounts WHERE nano = 1000 AND inverted = -1001')).toHaveLength(1);
    },
  );

  it('names a line of the ledger that has a flipped bit', async () => {
    const { store, sql } = await fresh();
    await seed(store, 'a', undefined, { charges: [booking(hold('r1', 1), 986)] });
    await sql(`UPDATE charges SET body = replace(body, '"nano":986', '"nano":186')`);
    await expect(reportSpend(store, { by: 'model' })).rejects.toMatchObject({
      code: 'damaged',
      message: expect.stringContaining('r1'),
    });
  });

  it("reports a line that names no repository under its session's", async () => {
    const { store } = await fresh();
    const charges = [
      booking(hold('r1', 1), 1e9),
      { ...booking(hold('r2', 1), 2e9), time: '2020-01-01T00:00Z' },
    ];
    await seed(store, 'a', undefined, { charges, summary: { ...summaryOf('a'), repo: '/repo' } });
    expect(await reportSpend(store, { by: 'repo' })).toMatchObject([
      { id: '', spentUsd: 2 },
      { id: '/repo', spentUsd: 1 },
    ]);
  });

  it('names a summary with a flipped bit, lists the others, and writes it anew at the next append', async () => {
    const { store, sql } = await fresh();
    for (const id of ['a', 'b']) await seed(store, id);
    await sql(
      `UPDATE sessions SET summary = replace(summary, '"spentUsd":0', '"spentUsd":1') WHERE id = 'a'`,
    );
    await expect(store.describe('a')).rejects.toMatchObject({
      code: 'damaged',
      message: expect.stringContaining('summary of session a'),
    });
    for (const filter of [{}, { status: 'interrupted' }]) {
      expect((await store.list(filter)).map(({ summary }) => summary)).toMatchObject([
        { id: 'b', status: 'interrupted' },
        { id: 'a', status: 'failed', error: { code: 'damaged' } },
      ]);
    }
    await seed(store, 'a');
    expect((await store.describe('a'))?.summary.spentUsd).toBe(0);
  });

  it('keeps a session with its profile and its age when its damaged summary is set aside', async () => {
    const { store, sql } = await fresh();
    const summary = { ...summaryOf('a'), profile: 'team' };
    await seed(store, 'a', undefined, { summary });
    await sql("UPDATE sessions SET summary = 'x'");
    const [outbox, heard] = [store.outbox('hook'), []];
    await outbox.subscribe();
    store.onStop((event) => heard.push(event));
    await store.setAside('a', { code: 'damaged', message: 'Spoilt.' });
    expect(heard).toMatchObject([{ type: 'session.ended', data: { profile: 'team', error: 'damaged' } }]);
    expect((await outbox.take(5, 1000)).map(({ event }) => event)).toEqual(heard);
    expect((await store.list({ profiles: ['team'] })).map((info) => info.summary)).toMatchObject([
      { status: 'failed', error: { message: 'Spoilt.' }, profile: 'team', updatedAt: summary.updatedAt },
    ]);
    expect(await store.list({ profiles: [''] })).toEqual([]);
  });

  it('gives a fold back only while the stored records are those that it was made from', async () => {
    const { store, sql } = await fresh();
    const { records } = await seed(store, 'a', Array(1100).fill(note(`${awkward} é😀`)));
    const { seq, hash } = records.at(-1);
    const checksum = crc32(records.map((record) => JSON.stringify(record)).join(''));
    await store.keepFold('a', { format: 'f', seq, hash, checksum, bytes: Buffer.from([0, 255]) });
    expect([...(await store.readFold('a', 'f')).bytes]).toEqual([0, 255]);
    await sql("UPDATE records SET body = replace(body, 'NUL', 'NUM') WHERE seq = 501");
    expect(await store.readFold('a', 'f')).toBeUndefined();
  });

  it('gives small blobs together, but for one that is large, damaged or missing', async () => {
    const { store, sql } = await fresh();
    const blobs = [10, 20, 9000].map((size) => toBlob(randomBytes(size)));
    await seed(store, 'a', blobs.map(resultIn), { blobs });
    await sql(`UPDATE blobs SET bytes = substr(bytes, 2) WHERE hash = '${blobs[1].hash}'`);
    const found = await store.smallBlobs([...blobs.map(({ hash }) => hash), '0'.repeat(64)]);
    expect(found.map(({ hash, bytes }) => ({ hash, bytes: Buffer.from(bytes) }))).toEqual([blobs[0]]);
  });

  it('commits large blobs ahead of their batch, between the writes of others', async () => {
    const { store } = await fresh();
    const [writer, neighbour] = [await take(store, 'a'), await take(store, 'b')];
    const blobs = [1, 2, 3].map(() => toBlob(randomBytes(2_000_000)));
    const order = [];
    await Promise.all([
      writer.write(blobs.map(resultIn), { blobs }).then(() => order.push('large')),
      neighbour.write().then(() => order.push('small')),
    ]);
    expect(order).toEqual(['small', 'large']);
    for (const { hash, bytes } of blobs) expect(Buffer.compare(await store.blob(hash), bytes)).toBe(0);
  });

  it('drops the large blobs of a session that never began, whether its writer closed or vanished', async () => {
    const { store, sql } = await fresh();
    const [closed, vanished, kept] = [1, 2, 3].map(() => toBlob(randomBytes(2_000_000)));
    const refused = { charges: [hold('r', 2, { key: 'pool', capNano: 1 })] };
    const writer = await take(store, 'closed');
    expect(await outcome(writer.write([resultIn(closed)], { ...refused, blobs: [closed] }))).not.toBe('ok');
    await writer.close();
    expect(await sql('SELECT hash FROM blobs')).toEqual([]);
    const lapsed = await take(store, 'vanished', { leaseMs: 1 });
    await outcome(lapsed.write([resultIn(vanished)], { ...refused, blobs: [vanished] }));
    await seed(store, 'next', [resultIn(kept)], { blobs: [kept] });
    expect(await sql('SELECT hash FROM blobs')).toEqual([{ hash: kept.hash }]);
  });
}
