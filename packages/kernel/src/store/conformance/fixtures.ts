import {
  type Account,
  type Draft,
  type Holder,
  type Status,
  type StoredBlob,
  type Summary,
  sealRecords,
} from '@terret/protocol';
import type { Batch, Charge, SessionStore, SessionWriter } from '../store.ts';

/** A holder on another machine, which only its lease can show to be alive. */
export const remote: Holder = { host: 'elsewhere', machine: 'another', pid: 4242, started: '1' };

/** Text that a database's own text and JSON types refuse or change. */
export const awkward = 'NUL \0, half a pair \ud83d, a line separator \u2028, \\u0000 and ?$1\'"';

export const note = (text: string): Draft => ({ kind: 'message', data: { source: 'steer', text } });

export const resultIn = ({ hash }: StoredBlob): Draft => ({
  kind: 'result',
  data: { call: 'call', text: '', content: { blob: hash }, isError: false },
});

export function hold(id: string, nano: number, ...accounts: Account[]): Charge {
  const time = '2030-01-01T00:00:00.000Z';
  return { id, session: 'a', time, model: 'test/model', accounts, state: 'held', nano, estimate: true };
}

export const booking = (held: Charge, nano: number): Charge => ({
  ...held,
  state: 'booked',
  nano,
  estimate: false,
});

export function summaryOf(id: string, status: Status = 'running'): Summary {
  const time = '2030-01-01T00:00:00.000Z';
  return {
    ...{ id, session: id, status, text: '', prompt: '', error: null, createdAt: time, updatedAt: time },
    ...{
      spentUsd: 0,
      estimatedUsd: 0,
      heldUsd: 0,
      budgetUsd: null,
      requests: 0,
      steps: 0,
      turns: 0,
      attempts: 1,
    },
    usage: { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 },
    ...{ approvals: [], denials: [], unknownCalls: [], secretsInDiff: [] },
  };
}

/** A writer that keeps track of its head. */
export interface Scribe extends SessionWriter {
  seal(drafts?: Draft[], rest?: Partial<Batch>): Batch;
  write(drafts?: Draft[], rest?: Partial<Batch>): Promise<Batch>;
  charge(...charges: Charge[]): Promise<Batch>;
}

export async function take(
  store: SessionStore,
  id: string,
  options: Partial<Parameters<SessionStore['open']>[1]> = {},
): Promise<Scribe> {
  const writer = await store.open(id, { holder: remote, leaseMs: 600_000, ...options });
  let { head } = writer;
  const seal: Scribe['seal'] = (drafts = [note('one')], rest = {}) => ({
    records: sealRecords(drafts, head, writer.epoch),
    blobs: [],
    charges: [],
    summary: summaryOf(id),
    ...rest,
  });
  const write: Scribe['write'] = async (drafts, rest) => {
    const batch = seal(drafts, rest);
    await writer.append(batch);
    head = batch.records.at(-1) ?? head;
    return batch;
  };
  return {
    epoch: writer.epoch,
    head,
    append: (batch) => writer.append(batch),
    renew: () => writer.renew(),
    close: () => writer.close(),
    seal,
    write,
    charge: (...charges) => write(undefined, { charges }),
  };
}

/** Makes a session of one batch that nobody holds. */
export async function seed(
  store: SessionStore,
  id: string,
  drafts?: Draft[],
  rest?: Partial<Batch>,
): Promise<Batch> {
  const writer = await take(store, id);
  const batch = await writer.write(drafts, rest);
  await writer.close();
  return batch;
}

/** The code that an operation fails with, or `ok`. */
export const outcome = (operation: Promise<unknown>): Promise<string> =>
  operation.then(
    () => 'ok',
    (error) => error.code ?? Promise.reject(error),
  );

/** Declares one test, which gets an empty store. */
export type StoreTest = (name: string, body: (store: SessionStore) => Promise<void>) => void;
