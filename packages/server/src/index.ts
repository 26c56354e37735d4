export type { Token } from './access/tokens.ts';
export type { Scope } from './api/schemas.ts';
export type { OnError, Runners } from './options.ts';
export { type Server, type ServerOptions, startServer } from './server.ts';
export { toUiMessageChunks, type UiMessageChunk } from './stream/ui-message.ts';
export { type Dispatch, type LiveText, localDispatch } from './work/dispatch.ts';
export { type PostgresDispatchOptions, postgresDispatch } from './work/postgres-dispatch.ts';
export { startWorker, type Worker, type WorkerOptions } from './work/worker.ts';
