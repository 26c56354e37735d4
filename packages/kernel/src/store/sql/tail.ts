import type { LogRecord } from '@terret/protocol';
import type { Database } from './database.ts';
import { existing, findSession } from './leases.ts';
import { readRecords } from './log.ts';

/** Follows logs. It hears of this store's own writes at once, and polls for those of others. */
export class Tails {
  readonly #database: Database;
  readonly #waiting = new Set<{ id: string; wake(): void }>();
  readonly #closing = new AbortController();

  constructor(database: Database) {
    this.#database = database;
  }

  changed(id: string): void {
    for (const waiter of this.#waiting) if (waiter.id === id) waiter.wake();
  }

  close(): void {
    this.#closing.abort();
  }

  async *follow(id: string, start: number, stop: AbortSignal): AsyncGenerator<LogRecord> {
    const signal = AbortSignal.any([stop, this.#closing.signal]);
    let after = start;
    let ordinal: number | undefined;
    while (!signal.aborted) {
      // Listening starts before the read, so a record that lands between the two is not slept on.
      const { promise: woken, resolve: wake } = Promise.withResolvers<void>();
      const waiter = { id, wake: () => wake() };
      const timer = setTimeout(wake, this.#database.pollMs);
      this.#waiting.add(waiter);
      signal.addEventListener('abort', waiter.wake);
      let records: LogRecord[] | undefined;
      try {
        records = await this.#database.read(async (tx) => {
          const row = await findSession(tx, id);
          ordinal ??= existing(row, id).ordinal;
          return row?.seq && row.ordinal === ordinal
            ? readRecords(tx, row, { after, limit: 256 })
            : undefined;
        });
        if (!records) return;
        if (records.length === 0) await woken;
      } finally {
        clearTimeout(timer);
        this.#waiting.delete(waiter);
        signal.removeEventListener('abort', waiter.wake);
      }
      for (const record of records) {
        if (signal.aborted) return;
        after = record.seq;
        yield record;
      }
    }
  }
}
