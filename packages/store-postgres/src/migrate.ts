import { migrations, pendingMigrations, type Transaction } from '@terret/kernel/sql';
import { TerretError } from '@terret/protocol';

const history = migrations({
  key: 'TEXT COLLATE "C"',
  bytes: 'BYTEA',
  counter: 'BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY',
});

async function versionOf(tx: Transaction, schema: string): Promise<number> {
  const found = await tx.query(
    "SELECT 1 FROM pg_tables WHERE schemaname = ? AND tablename = 'migrations'",
    schema,
  );
  if (found.length === 0) return 0;
  const [row] = await tx.query<{ version: number | null }>('SELECT max(version) AS version FROM migrations');
  return row?.version ?? 0;
}

/** Brings the schema up to date in one transaction. Of many processes, one does and the rest wait. */
export async function migrate(tx: Transaction, schema: string, store: string): Promise<void> {
  if (pendingMigrations(history, await versionOf(tx, schema), store).length === 0) return;
  await tx.lock('migrations', 'exclusive');
  let version = await versionOf(tx, schema);
  if (version === 0) {
    if ((await tx.query("SELECT 1 WHERE getdatabaseencoding() = 'UTF8'")).length === 0) {
      throw new TerretError(
        'invalid_config',
        `${store} cannot hold all text. Create it with ENCODING 'UTF8'.`,
      );
    }
    // IF NOT EXISTS would demand the right to create schemas even of a role that was given its own.
    const found = await tx.query('SELECT 1 FROM pg_namespace WHERE nspname = ?', schema);
    if (found.length === 0) await tx.query(`CREATE SCHEMA "${schema}"`);
    await tx.query('CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)');
  }
  for (const migration of pendingMigrations(history, version, store)) {
    await tx.query(migration);
    await tx.query('INSERT INTO migrations (version) VALUES (?)', ++version);
  }
}
