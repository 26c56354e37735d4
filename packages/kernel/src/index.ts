export { currentHolder, isDeadHolder } from './store/holder.ts';
export { memoryStore } from './store/memory.ts';
export { sqliteStore } from './store/sqlite.ts';
export type {
  Balance,
  Batch,
  Charge,
  Mail,
  PostedMail,
  SessionInfo,
  SessionStore,
  SessionWriter,
} from './store/store.ts';
