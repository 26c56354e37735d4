export { type Database, pendingMigrations, type SqlValue, type Transaction } from './database.ts';
export { type ColumnTypes, migrations } from './schema.ts';
export { sqlStore } from './sql-store.ts';
