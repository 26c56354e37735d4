import type { Outbox, StopEvent } from '../events.ts';
import { type Database, parseStored, type Transaction } from './database.ts';

const subscriptionMs = 3 * 24 * 3_600_000;

/** Commits with the records that the events tell of, so no crash can lose one or tell of a stop that is not logged. */
export async function queueEvents(tx: Transaction, events: StopEvent[]): Promise<void> {
  for (const event of events) {
    await tx.query(
      `INSERT INTO outbox (subscriber, id, body, due)
       SELECT name, ?, ?, ${tx.now} FROM subscribers WHERE expires > ${tx.now} ON CONFLICT DO NOTHING`,
      event.id,
      JSON.stringify(event),
    );
  }
}

export function outboxOf(database: Database, subscriber: string): Outbox {
  const due = (tx: Transaction, count: number): Promise<Array<{ id: string; body: string; tries: number }>> =>
    tx.query(
      `SELECT id, body, tries FROM outbox WHERE subscriber = ? AND due <= ${tx.now} ORDER BY due LIMIT ?`,
      subscriber,
      count,
    );
  const postpone = (tx: Transaction, id: string, ms: number, tried: number): Promise<unknown> =>
    tx.query(
      `UPDATE outbox SET due = ${tx.now} + ?, tries = tries + ? WHERE subscriber = ? AND id = ?`,
      Math.ceil(ms),
      tried,
      subscriber,
      id,
    );
  return {
    subscribe: () =>
      database.write(async (tx) => {
        await tx.lock('outbox', 'exclusive');
        await tx.query(
          `INSERT INTO subscribers (name, expires) VALUES (?, ${tx.now} + ${subscriptionMs})
           ON CONFLICT (name) DO UPDATE SET expires = excluded.expires`,
          subscriber,
        );
        await tx.query(`DELETE FROM subscribers WHERE expires <= ${tx.now}`);
        await tx.query('DELETE FROM outbox WHERE subscriber NOT IN (SELECT name FROM subscribers)');
      }),
    async take(count, leaseMs) {
      // An idle server asks every second, and must not take the write lock for that.
      if ((await database.read((tx) => due(tx, 1))).length === 0) return [];
      return database.write(async (tx) => {
        await tx.lock('outbox', 'exclusive');
        const rows = await due(tx, count);
        for (const { id } of rows) await postpone(tx, id, leaseMs, 1);
        return rows.map(({ id, body, tries }) => ({
          event: parseStored<StopEvent>(body, `Event ${id}`),
          tries: tries + 1,
        }));
      });
    },
    settle: (id, retryMs) =>
      database.write(async (tx) => {
        if (retryMs !== undefined) await postpone(tx, id, retryMs, 0);
        else await tx.query('DELETE FROM outbox WHERE subscriber = ? AND id = ?', subscriber, id);
      }),
  };
}
