import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { sqlStore } from './sql/sql-store.ts';
import { sqliteDatabase } from './sqlite-database.ts';
import type { SessionStore } from './store.ts';

/** SQLite gives its side files the mode of the database, so that must be private from the start. */
function createPrivately(file: string): string {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  try {
    // Never open an existing one: closing any descriptor drops this process's locks on the file.
    writeFileSync(file, '', { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
  return file;
}

/** A store in one file, which the processes of one machine may share. It is created at first use. */
export function sqliteStore(path: string): SessionStore {
  const file = resolve(path);
  return sqlStore(sqliteDatabase(`The store at ${file}`, () => createPrivately(file)));
}
