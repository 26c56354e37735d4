import { serveStore } from '../../kernel/test/serve-store.ts';
import { postgresStore } from '../src/index.ts';

serveStore(postgresStore(process.argv[2]));
