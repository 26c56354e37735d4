import type { SessionStore } from '@terret/kernel';
import { sqlStore } from '@terret/kernel/sql';
import { TerretError } from '@terret/protocol';
import type { PoolConfig } from 'pg';
import { postgresDatabase } from './database.ts';

export interface PostgresStoreOptions extends Omit<PoolConfig, 'types'> {
  /** The schema that holds the store's tables, created at first use. The default is `terret`. */
  schema?: string;
  /** How long one operation is tried again while the server is away. The default is 30 seconds. */
  retryMs?: number;
}

/** A store that many machines share. It connects, and brings its schema up to date, at first use. */
export function postgresStore(target: string | PostgresStoreOptions): SessionStore {
  const options = typeof target === 'string' ? { connectionString: target } : target;
  const { schema = 'terret', retryMs = 30_000, ...config } = options;
  // The address is never quoted back, because it may hold a password.
  if (config.connectionString !== undefined && !/^postgres(ql)?:\/\//.test(config.connectionString)) {
    throw new TerretError('invalid_config', 'A PostgreSQL URL must start with postgres:// or postgresql://.');
  }
  if (!/^[a-z_][a-z0-9_]{0,62}$/.test(schema)) {
    throw new TerretError(
      'invalid_config',
      `The schema name ${JSON.stringify(schema)} is not allowed. Use lower-case letters, digits and "_".`,
    );
  }
  return sqlStore(postgresDatabase(config, schema, retryMs));
}
