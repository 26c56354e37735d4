import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { TerretError } from '@terret/protocol';
import { serial } from '../serial.ts';
import { type Database, pendingMigrations, type SqlValue, type Transaction } from './sql/database.ts';
import { migrations } from './sql/schema.ts';

const schema = migrations({ key: 'TEXT', bytes: 'BLOB', counter: 'INTEGER PRIMARY KEY' });
const lockWaitMs = 30_000;
const resultCodes = { busy: 5, corrupt: 11, protocol: 15, notADatabase: 26 };

const hasCode = (error: unknown, ...codes: number[]): boolean =>
  codes.includes(((error as { errcode?: number }).errcode ?? 0) & 0xff);
const isLocked = (error: unknown): boolean => hasCode(error, resultCodes.busy, resultCodes.protocol);

function explain(cause: unknown, store: string): TerretError {
  if (TerretError.is(cause)) return cause;
  const reason = cause instanceof Error ? cause.message : String(cause);
  if (hasCode(cause, resultCodes.corrupt, resultCodes.notADatabase)) {
    return new TerretError('damaged', `${store} is damaged: ${reason}. Restore it from a backup.`, { cause });
  }
  const advice = isLocked(cause)
    ? 'Another process is stopped in the middle of a write: continue it or end it.'
    : 'Check that its disk has room and can be written, then try again.';
  return new TerretError('store_failed', `${store} failed: ${reason}. ${advice}`, { cause });
}

function prepareSchema(connection: DatabaseSync, store: string): void {
  const pending = (): string[] =>
    pendingMigrations(schema, Number(connection.prepare('PRAGMA user_version').get()?.user_version), store);
  const upToDate = pending().length === 0;
  // On macOS a plain fsync leaves data in the drive's cache; elsewhere `fullfsync` does nothing.
  connection.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON');
  connection.exec(`PRAGMA journal_size_limit = ${64 * 2 ** 20}`);
  if (upToDate) return;
  connection.exec('BEGIN IMMEDIATE');
  for (const migration of pending()) connection.exec(migration);
  connection.exec(`PRAGMA user_version = ${schema.length}; COMMIT`);
}

/**
 * One connection, opened at first use. It waits for other processes between tries rather than
 * inside SQLite, where the wait would stop this process's streams and heartbeats.
 */
export function sqliteDatabase(store: string, locate: () => string): Database {
  const inOrder = serial();
  const statements = new Map<string, StatementSync>();
  let connection: DatabaseSync | undefined;
  let closed = false;

  function connect(): DatabaseSync {
    if (closed) throw new TerretError('store_failed', `${store} is closed.`);
    if (connection) return connection;
    // Loaded late: some versions of Node warn on the import, even in a program that never uses it.
    const opened = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(locate());
    try {
      prepareSchema(opened, store);
    } catch (error) {
      opened.close();
      throw error;
    }
    connection = opened;
    return opened;
  }

  const tx: Transaction = {
    now: "CAST(unixepoch('subsec') * 1000 AS INTEGER)",
    async query<Row>(sql: string, ...values: SqlValue[]): Promise<Row[]> {
      const statement = statements.get(sql) ?? connect().prepare(sql);
      statements.set(sql, statement);
      return statement.all(...values) as Row[];
    },
    lock: async () => {},
  };

  async function transact<T>(begin: string, work: (tx: Transaction) => Promise<T>): Promise<T> {
    const deadline = performance.now() + lockWaitMs;
    for (let tries = 1; ; tries++) {
      try {
        await tx.query(begin);
        const result = await work(tx);
        await tx.query('COMMIT');
        return result;
      } catch (error) {
        if (connection?.isTransaction) connection.exec('ROLLBACK');
        // Counting tries too keeps a process that was itself stopped from giving up as it wakes.
        if (!isLocked(error) || (performance.now() > deadline && tries > 100)) throw error;
      }
      await sleep(1 + Math.random() * Math.min(tries, 10));
    }
  }

  const enqueue = <T>(task: () => Promise<T>): Promise<T> =>
    inOrder(task).catch((error: unknown) => Promise.reject(explain(error, store)));

  return {
    pollMs: 50,
    read: (work) => enqueue(() => transact('BEGIN', work)),
    write: (work) => enqueue(() => transact('BEGIN IMMEDIATE', work)),
    close: () =>
      enqueue(async () => {
        closed = true;
        statements.clear();
        connection?.close();
        connection = undefined;
      }),
  };
}
