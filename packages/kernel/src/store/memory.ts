import { sqlStore } from './sql/sql-store.ts';
import { sqliteDatabase } from './sqlite-database.ts';
import type { SessionStore } from './store.ts';

/** A store that keeps every rule of the durable ones, and is gone when it closes. */
export function memoryStore(): SessionStore {
  return sqlStore(sqliteDatabase('The memory store', () => ':memory:'));
}
