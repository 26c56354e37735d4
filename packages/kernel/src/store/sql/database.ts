import { TerretError } from '@terret/protocol';

export type SqlValue = string | number | Uint8Array | null;

export interface Transaction {
  /** A SQL expression for the database's own clock, in whole milliseconds since 1970. */
  readonly now: string;
  /** SQL that gives a text's UTF-8 bytes, where that is cheaper to read than the text. */
  asBytes?(expression: string): string;
  /** Runs one statement with `?` placeholders. Integers come back as numbers. */
  query<Row = never>(sql: string, ...values: SqlValue[]): Promise<Row[]>;
  /** Holds a named lock to the end of the transaction. It may do nothing if writes never overlap. */
  lock(name: string, mode: 'shared' | 'exclusive'): Promise<void>;
}

/**
 * What the store's rules need of a SQL database. `work` may be run again after a failure, even one
 * that hid a commit, so every transaction of the store recognises its own effect. A `TerretError`
 * from `work` rolls back and passes through; any other failure becomes `store_failed`.
 */
export interface Database {
  /** Every statement sees the same snapshot. */
  read<T>(work: (tx: Transaction) => Promise<T>): Promise<T>;
  /** Atomic, and durable when it resolves. Each statement sees all that was committed before it. */
  write<T>(work: (tx: Transaction) => Promise<T>): Promise<T>;
  /** `write`, for a transaction that takes long. A database that would hold up the event loop runs it elsewhere. */
  writeApart?<T>(work: (tx: Transaction) => Promise<T>): Promise<T>;
  /** A value that changes whenever another process commits. While it stays, tails ask nothing else. */
  version?(): Promise<number | string | undefined>;
  /**
   * Says that this process has just taken or renewed a lease. If no renewal follows in time, the database
   * extends the lease without the event loop, for up to `stallMs`, unless the session has another token by then.
   */
  guardLease?(lease: { id: string; token: string; leaseMs: number; stallMs: number }): void;
  /** Ends `guardLease` for a token. */
  dropLease?(token: string): void;
  /** How long a tail waits before it looks for another process's records. It waits longer in a quiet store. */
  readonly pollMs: number;
  close(): Promise<void>;
}

export const writeApart = <T>(database: Database, work: (tx: Transaction) => Promise<T>): Promise<T> =>
  database.writeApart ? database.writeApart(work) : database.write(work);

/** Rows for one statement: few round trips, and far below any database's limit on parameters. */
const rowsAtOnce = 64;

export function* inGroups<T>(rows: readonly T[]): Generator<T[]> {
  for (let start = 0; start < rows.length; start += rowsAtOnce) yield rows.slice(start, start + rowsAtOnce);
}

/** The placeholders for a list, as in `IN (?,?,?)`. */
export const places = (rows: readonly unknown[], each = '?'): string => rows.map(() => each).join();

/** The pattern for `LIKE ? ESCAPE '!'` that finds this text anywhere. */
export const containing = (text: string): string => `%${text.replace(/[!%_]/g, '!$&')}%`;

/** The migrations that a schema at `version` still needs. Throws if a later Terret wrote it. */
export function pendingMigrations(migrations: readonly string[], version: number, store: string): string[] {
  if (version <= migrations.length) return migrations.slice(version);
  throw new TerretError(
    'version_unsupported',
    `${store} has schema version ${version}, and this Terret knows up to ${migrations.length}. Upgrade Terret to use it.`,
  );
}

/** Parses a JSON object that the store wrote. Throws `damaged`, naming `subject`. */
export function parseStored<T extends object>(json: string, subject: string): T {
  let cause: unknown;
  try {
    const value: unknown = JSON.parse(json);
    if (typeof value === 'object' && value !== null) return value as T;
  } catch (error) {
    cause = error;
  }
  throw new TerretError('damaged', `${subject} is damaged: it is not the JSON that was stored.`, { cause });
}
