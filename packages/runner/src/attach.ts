import { setTimeout as delay } from 'node:timers/promises';
import type { SessionStore } from '@terret/kernel';
import type { LogRecord } from '@terret/protocol';

/** A session's records after `after`, until its turn stops or loses its process. */
export async function* attach(
  store: SessionStore,
  id: string,
  options: { after?: number; signal?: AbortSignal } = {},
): AsyncGenerator<LogRecord> {
  let { after = 0 } = options;
  while (!options.signal?.aborted) {
    const info = await store.describe(id);
    if (!info) return;
    const records = await store.read(id, { after, limit: 500 });
    yield* records;
    after = records.at(-1)?.seq ?? after;
    if (records.length > 0) continue;
    const { status } = info.summary;
    if (status !== 'queued' && !(info.holder && ['running', 'idle'].includes(status))) return;
    await delay(100);
  }
}
