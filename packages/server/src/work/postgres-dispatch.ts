import { setTimeout as delay } from 'node:timers/promises';
import { TerretError } from '@terret/protocol';
import { type OnError, warn } from '../options.ts';
import { type Dispatch, type LiveText, Topics } from './dispatch.ts';

export interface PostgresDispatchOptions {
  connectionString: string;
  /** The schema of pg-boss's tables, created at first use. The default is `terret_jobs`. */
  schema?: string | undefined;
  onError?: OnError | undefined;
}

const queue = 'sessions';
const flushMs = 50;
/** A notification holds 8,000 bytes, and JSON spends up to six on a character. */
const pieceLength = 1200;
const pendingLimit = 1000;

/** Some of pg-boss's errors are plain objects. */
const explain = (cause: unknown): TerretError =>
  new TerretError('store_failed', `The job queue in PostgreSQL failed: ${Object(cause).message}`, { cause });

function failed(cause: unknown): never {
  throw explain(cause);
}

/** For many machines: pg-boss carries the work, and LISTEN/NOTIFY the live text. */
export async function postgresDispatch(options: PostgresDispatchOptions): Promise<Dispatch> {
  const { connectionString, schema = 'terret_jobs' } = options;
  const onError = (cause: unknown): void => (options.onError ?? warn)(explain(cause));
  const { PgBoss } = await import('pg-boss');
  const boss = new PgBoss({ connectionString, schema, max: 3, schedule: false }).on('error', onError);
  const channel = `${schema}_text`;
  const [sends, texts] = [new Topics<void>(), new Topics<LiveText>()];

  await using opened = new AsyncDisposableStack();
  opened.defer(() => boss.stop());
  await boss.start().catch(failed);
  // `short` keeps one waiting job for each session.
  await boss.createQueue(queue, { policy: 'short', retryLimit: 0, deleteAfterSeconds: 3600 }).catch(failed);
  const database = boss.getDb();
  const hear = (payload: string): void => {
    const text: LiveText = JSON.parse(payload);
    texts.emit(text.session, text);
  };
  const listening = await database.listen?.(channel, hear, () => {}).catch(failed);
  opened.defer(() => listening?.close());

  const pending: LiveText[] = [];
  let flushing: Promise<void> | undefined;
  async function flush(): Promise<void> {
    do {
      await delay(flushMs);
      const payloads = pending.splice(0).map((text) => JSON.stringify(text));
      const notify = 'SELECT pg_notify($1, payload) FROM unnest($2::text[]) AS payload';
      await database.executeSql(notify, [channel, payloads]).catch(onError);
    } while (pending.length > 0);
    flushing = undefined;
  }
  opened.defer(() => flushing);

  const held = opened.move();
  return {
    async send(sessions, { urgent } = {}) {
      const priority = urgent ? 1 : 0;
      // The key has the priority in it, or a stale job at the back would keep an urgent one out.
      const jobs = sessions.map((session) => ({
        data: { session },
        singletonKey: `${priority} ${session}`,
        priority,
      }));
      await boss.insert(queue, jobs).catch(failed);
      sends.emit('send');
    },
    async take(count) {
      const jobs = await boss.fetch<{ session: string }>(queue, { batchSize: count }).catch(failed);
      // From here the session's lease tracks the work, and it lapses sooner than a job's heartbeat can.
      const ids = jobs.map(({ id }) => id);
      if (ids.length > 0) await boss.deleteJob(queue, ids).catch(onError);
      return jobs.map(({ data }) => data.session);
    },
    onSend: (listener) => sends.on('send', listener),
    publish({ text, offset, ...reply }) {
      for (let at = 0; at < text.length && pending.length < pendingLimit; at += pieceLength) {
        const piece = text.slice(at, at + pieceLength);
        const last = pending.findLast(({ session }) => session === reply.session);
        const continues = last?.request === reply.request && last.offset + last.text.length === offset + at;
        if (continues && last.text.length + piece.length <= pieceLength) last.text += piece;
        else pending.push({ ...reply, offset: offset + at, text: piece });
      }
      flushing ??= flush();
    },
    subscribe: (session, listener) => texts.on(session, listener),
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}
