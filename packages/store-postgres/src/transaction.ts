import type { SqlValue, Transaction } from '@terret/kernel/sql';
import type pg from 'pg';
import { DriverFailure, fromDriver } from './failure.ts';

export type Work<T> = (tx: Transaction) => Promise<T>;

/** How long a client that has gone silent inside a transaction keeps its locks. */
const silenceMs = 5000;

const begin = {
  read: 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY',
  // A commit that the server acknowledges before it is on disk could release a call twice.
  write: `BEGIN ISOLATION LEVEL READ COMMITTED;
    SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'`,
};

/**
 * All local to the transaction, so they hold behind a connection pooler. The lock timeout is the
 * shorter one: a frozen client's queued statements must fail rather than take the lock in turn.
 */
const settings = (schema: string): string => `
  SET LOCAL search_path = "${schema}";
  SET LOCAL application_name = 'terret-store';
  SET LOCAL lock_timeout = ${silenceMs / 5};
  SET LOCAL idle_in_transaction_session_timeout = ${silenceMs}`;

/** The server's own timeout misses a client that froze halfway through sending a statement. */
const endFrozenClients = `
  SELECT pg_terminate_backend(pid) FROM pg_stat_activity
  WHERE datname = current_database() AND usename = current_user AND application_name = 'terret-store'
    AND state = 'active' AND wait_event_type = 'Client'
    AND state_change < clock_timestamp() - interval '${silenceMs} milliseconds'`;

function transactionOn(client: pg.PoolClient, schema: string): Transaction {
  async function query<Row>(sql: string, ...values: SqlValue[]): Promise<Row[]> {
    let place = 0;
    const text = sql.replaceAll('?', () => `$${++place}`);
    return (await fromDriver(client.query(text, values))).rows;
  }
  return {
    now: '(extract(epoch FROM clock_timestamp()) * 1000)::bigint',
    query,
    async lock(name, mode) {
      const lock = mode === 'shared' ? 'pg_advisory_xact_lock_shared' : 'pg_advisory_xact_lock';
      await query(`SELECT ${lock}(hashtextextended(?, 0))`, `terret ${schema} ${name}`);
    },
  };
}

/** Returns whether the connection is fit to use again. If not, closing it is the rollback. */
async function rollBack(client: pg.PoolClient, error: unknown): Promise<boolean> {
  const blocked = error instanceof DriverFailure && error.isLockTimeout;
  if (error instanceof DriverFailure && !blocked) return false;
  return client.query(blocked ? `ROLLBACK; ${endFrozenClients}` : 'ROLLBACK').then(
    () => true,
    () => false,
  );
}

/** One try at a transaction. It always gives the connection back. */
export async function transact<T>(
  client: pg.PoolClient,
  schema: string,
  mode: keyof typeof begin,
  work: Work<T>,
): Promise<T> {
  let reusable = true;
  try {
    await fromDriver(client.query(`${begin[mode]}; ${settings(schema)}`));
    const result = await work(transactionOn(client, schema));
    await fromDriver(client.query('COMMIT'));
    return result;
  } catch (error) {
    reusable = await rollBack(client, error);
    throw error;
  } finally {
    client.release(!reusable);
  }
}
