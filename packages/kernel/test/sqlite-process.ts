import { sqliteStore } from '../src/store/sqlite.ts';
import { serveStore } from './serve-store.ts';

serveStore(sqliteStore(process.argv[2]));
