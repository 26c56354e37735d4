import { randomUUID } from 'node:crypto';
import { TerretError } from '@terret/protocol';
import { serial } from '../../serial.ts';
import { eventsOf, type StopEvent } from '../events.ts';
import { isCurrentHolder } from '../holder.ts';
import type { Balance, SessionStore, SessionWriter } from '../store.ts';
import { backfill } from './backfill.ts';
import { collectAbandoned, readBlob, readSmallBlobs, stageBlobs } from './blobs.ts';
import { setAside } from './damage.ts';
import { type Database, type Transaction, writeApart } from './database.ts';
import { keepFold, readFold } from './folds.ts';
import { endLease, extendLease, lockAsWriter, lockSession, stallMs, takeSession } from './leases.ts';
import { balanceOf, readCharges } from './ledger.ts';
import { describeSession, listSessions } from './listing.ts';
import { appendBatch, headOf, readLog, removeSession } from './log.ts';
import { postMail, readMail } from './mail.ts';
import { completeOldSummaries } from './old-summaries.ts';
import { outboxOf } from './outbox.ts';
import { readPools, setPoolCap } from './pools.ts';
import { Tails } from './tail.ts';
import { keepTotals, readTotals } from './totals.ts';

/** A batch of more records than this, as an import has, is a large write. */
const manyRecords = 1000;

function assertCounts(counts: Record<string, number | undefined>): void {
  for (const [name, value] of Object.entries(counts)) {
    if (value === undefined || (Number.isSafeInteger(value) && value >= 0)) continue;
    throw new TerretError('invalid_config', `${name} must be a whole number from 0, and is ${value}.`);
  }
}

/** The session store's rules, written once for every database that has its tables. */
export function sqlStore(database: Database): SessionStore {
  const tails = new Tails(database);
  const summariesReady = backfill(database, 'summaries', completeOldSummaries);
  const listeners = new Set<(event: StopEvent) => void>();
  function announce(events: StopEvent[]): void {
    for (const listener of listeners) for (const event of events) listener(event);
  }

  const open: SessionStore['open'] = async (id, options): Promise<SessionWriter> => {
    const token = randomUUID();
    const taken = await database.write((tx) => takeSession(tx, id, token, options));
    const inOrder = serial();
    const writer = { id, token, hasStaged: false };
    let closed = false;
    function guard(): void {
      if (!closed && isCurrentHolder(options.holder))
        database.guardLease?.({ id, token, leaseMs: options.leaseMs, stallMs });
    }
    guard();
    return {
      epoch: taken.epoch,
      head: headOf(taken),
      append: (batch) =>
        inOrder(async () => {
          const blobs = await stageBlobs(database, writer, batch.blobs);
          const work = async (tx: Transaction): Promise<void> =>
            appendBatch(tx, await lockAsWriter(tx, id, token), { ...batch, blobs });
          await (batch.records.length > manyRecords ? writeApart(database, work) : database.write(work));
          tails.changed(id);
          announce(eventsOf(batch));
          await keepTotals(database, batch.charges);
        }),
      async renew() {
        await database.write(async (tx) => {
          await lockAsWriter(tx, id, token);
          await extendLease(tx, id, options.leaseMs);
        });
        guard();
      },
      close: () =>
        inOrder(async () => {
          if (closed) return;
          try {
            await database.write(async (tx) => {
              if ((await lockSession(tx, id))?.token === token) await endLease(tx, id, null);
            });
          } finally {
            database.dropLease?.(token);
          }
          closed = true;
          if (writer.hasStaged) await collectAbandoned(database);
        }),
    };
  };

  const close = (): Promise<void> => {
    tails.close();
    return database.close();
  };

  return {
    open,
    describe: (id) => database.read((tx) => describeSession(tx, id)),
    async list(options = {}) {
      assertCounts({ limit: options.limit });
      await summariesReady();
      return database.read((tx) => listSessions(tx, options));
    },
    async read(id, { after, limit } = {}) {
      assertCounts({ after, limit });
      return readLog(database, id, { after, limit });
    },
    async *tail(id, { after = 0, signal }) {
      assertCounts({ after });
      yield* tails.follow(id, after, signal);
    },
    blob: (hash) => database.read((tx) => readBlob(tx, hash)),
    smallBlobs: (hashes) => database.read((tx) => readSmallBlobs(tx, hashes)),
    async remove(id, options = {}) {
      const token = randomUUID();
      await writeApart(database, (tx) => removeSession(tx, id, token, options));
      tails.changed(id);
    },
    post(id, key, mail) {
      const token = randomUUID();
      return database.write((tx) => postMail(tx, id, token, { key, mail }));
    },
    async mail(id, after = 0) {
      assertCounts({ after });
      return database.read((tx) => readMail(tx, id, after));
    },
    balances: (keys) =>
      database.read(async (tx) => {
        const balances: Balance[] = [];
        for (const key of keys) balances.push(await balanceOf(tx, key));
        return balances;
      }),
    charges: (options) => readCharges(database, options?.since),
    pools: () => summariesReady().then(() => database.read(readPools)),
    setPoolCap: (pool, capNano) => database.write((tx) => setPoolCap(tx, pool, capNano)),
    outbox: (subscriber) => outboxOf(database, subscriber),
    onStop(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    totals: (range) => readTotals(database, range),
    readFold: (id, format) => readFold(database, id, format),
    keepFold: (id, fold) => database.write((tx) => keepFold(tx, id, fold)),
    setAside: (id, error) => database.write((tx) => setAside(tx, id, error)).then(announce),
    close,
    [Symbol.asyncDispose]: close,
  };
}
