import { once } from 'node:events';
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { SqlValue } from './sql/database.ts';

/** A connection whose work and waits for the disk do not hold up the event loop. It takes one statement at a time. */
export class ConnectionApart {
  readonly #worker: Worker;
  readonly #ended = new AbortController();

  constructor(file: string) {
    const entry = new URL(`./sqlite-thread${extname(import.meta.url)}`, import.meta.url);
    this.#worker = new Worker(entry, {
      workerData: { file },
      execArgv: ['--no-warnings'],
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
    });
    this.#worker.on('error', (error) => this.#ended.abort(error));
    this.#worker.on('exit', () => this.#ended.abort(new Error('its thread has ended')));
  }

  get hasEnded(): boolean {
    return this.#ended.signal.aborted;
  }

  async query<Row>(sql: string, ...values: SqlValue[]): Promise<Row[]> {
    const { signal } = this.#ended;
    signal.throwIfAborted();
    this.#worker.ref();
    try {
      this.#worker.postMessage({ sql, values });
      const [{ rows, failure }] = await once(this.#worker, 'message', { signal });
      if (failure) throw Object.assign(new Error(), failure);
      return rows;
    } catch (error) {
      throw signal.reason ?? error;
    } finally {
      this.#worker.unref();
    }
  }

  async close(): Promise<void> {
    this.#worker.ref();
    await this.#worker.terminate();
  }
}
