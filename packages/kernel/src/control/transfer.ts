import {
  type EffectiveContract,
  type LogRecord,
  type Summary,
  sealRecords,
  TerretError,
} from '@terret/protocol';
import type { Host } from '../launch/host.ts';
import { foldLog, foldRecord } from '../log/fold.ts';
import { openJournal } from '../log/journal.ts';
import { Mailbox } from '../log/mailbox.ts';
import { ownAccount, type SessionState } from '../log/state.ts';
import { summarize } from '../log/summarize.ts';
import { currentHolder } from '../store/holder.ts';
import type { Charge, SessionStore } from '../store/store.ts';
import { hashesIn, readArchive, writeArchive } from './archive.ts';
import { maskOfKnown } from './known-secrets.ts';

export interface ImportOptions {
  /** Shows the contract to whoever answers for it. Nothing is stored unless this resolves true. */
  confirm(contract: EffectiveContract, summary: Summary): boolean | Promise<boolean>;
  /** The checkout on this machine, for its dependency folders and for `apply`. */
  repo?: string | undefined;
  /** The most that the file may unpack to. It is held in memory. The default is 2 GiB. */
  maxBytes?: number | undefined;
}

/** Seals a session as moved, and gives its file. A sealed session can be exported again, should the file be lost. */
export async function exportSession(host: Host, id: string): Promise<AsyncIterable<Uint8Array>> {
  const { store } = host;
  const journal = await openJournal(store, id);
  try {
    // A session that cannot be read whole must not be sealed, or it could go on nowhere.
    if (journal.exists) for (const hash of hashesIn(await store.read(id))) await store.blob(hash);
    const mailbox = new Mailbox(journal);
    // Mail stays behind, so steering is logged now, unless it could not be masked.
    const { mask, complete } = await maskOfKnown(host, id, journal.state.contract);
    await mailbox.drain({ clean: mask.text, decisionsOnly: !complete });
    if (mailbox.cancelled) await mailbox.logCancel();
    await journal.append(({ moved }) => (moved ? [] : [{ kind: 'move', data: { direction: 'out' } }]));
  } finally {
    await journal.close();
  }
  return writeArchive(id, await store.read(id, { limit: journal.head.seq }), (hash) => store.blob(hash));
}

/** What the session spent elsewhere counts against its own cap here, and against no pool of this store. */
function chargesOf(state: SessionState, records: LogRecord[]): Charge[] {
  const holds = new Map(
    records.flatMap((record) => (record.kind === 'request' ? [[record.data.request, record]] : [])),
  );
  return records.flatMap(({ kind, data }): Charge[] => {
    const hold = kind === 'response' && holds.get(data.request);
    if (!hold) return [];
    const { model, label } = hold.data;
    const line = {
      id: `${state.uid}/${data.request}`,
      session: state.id,
      time: hold.time,
      model,
      ...(label && { label }),
      ...(state.repo && { repo: state.repo }),
      ...(state.profile && { profile: state.profile }),
    };
    return [
      {
        ...line,
        accounts: [ownAccount(state)],
        state: 'booked',
        nano: data.costNano,
        estimate: data.estimate,
        ...(data.usage && { usage: data.usage }),
      },
    ];
  });
}

/** What a record that fits its schema can still have, and no release of Terret writes. */
function flawOf(state: SessionState | undefined, record: LogRecord): string | undefined {
  const { kind, data, time, epoch } = record;
  if (!/^\d{4}-/.test(time) || new Date(time).toJSON() !== time) return 'has no valid time';
  if (epoch > 2 ** 32) return 'has an epoch that is too high';
  if (!state) return kind === 'session' && /^[\w-]{1,100}$/.test(data.uid) ? undefined : 'has no valid uid';
  if (kind === 'session') return 'begins a second session';
  if (kind === 'request' && (data.input?.keep ?? 0) > state.history.length)
    return 'keeps more of the conversation than there is';
  if (kind === 'response' && !state.holds.has(data.request)) return 'books a request that is not open';
  if (kind === 'response' && !Number.isSafeInteger(state.spentNano + data.costNano))
    return 'costs too much to count';
  return undefined;
}

/** Folds a log that anyone could have written, since its hashes prove only that it was not altered by accident. */
function foldForeign(records: LogRecord[]): SessionState {
  let state: SessionState | undefined;
  for (const record of records) {
    const flaw = flawOf(state, record);
    if (flaw) throw new TerretError('damaged', `The session file was refused: record ${record.seq} ${flaw}.`);
    state = foldRecord(state, record);
  }
  return state as SessionState;
}

/** Stores a session file in one transaction. It may continue the sealed copy that it was once exported from. */
export async function importSession(
  store: SessionStore,
  file: AsyncIterable<Uint8Array>,
  options: ImportOptions,
): Promise<Summary> {
  const { id, records, blobs } = await readArchive(file, options.maxBytes ?? 2 ** 31);
  const sealed = foldForeign(records);
  if (!sealed.moved)
    throw new TerretError('damaged', 'The session file was refused: its log does not end with an export.');
  // An export books every hold, and a session's other accounts are those of its parents.
  if (sealed.holds.size > 0 || sealed.accounts.some(({ key }) => !key.startsWith('session/'))) {
    throw new TerretError(
      'damaged',
      'The session file was refused: it draws on money that its contract does not name.',
    );
  }
  if (!(await options.confirm(sealed.contract, summarize({ ...sealed, moved: false })))) {
    throw new TerretError(
      'aborted',
      `The contract of session ${id} was not confirmed, so nothing was imported.`,
    );
  }
  const writer = await store.open(id, { holder: currentHolder(), leaseMs: 60_000 });
  try {
    const { seq, hash } = writer.head;
    if (seq > 0 && records[seq - 1]?.hash !== hash)
      throw new TerretError(
        'wrong_state',
        `Another session ${id} is in this store, or this file was imported before.`,
      );
    const last = records.at(-1) as LogRecord;
    const data = { direction: 'in', ...(options.repo && { repo: options.repo }) } as const;
    const all = [
      ...records,
      ...sealRecords([{ kind: 'move', data }], last, Math.max(writer.epoch, last.epoch + 1)),
    ];
    const state = foldLog(all);
    const summary = summarize(state);
    await writer.append({ records: all.slice(seq), blobs, charges: chargesOf(state, all), summary });
    return summary.status === 'running' ? { ...summary, status: 'interrupted' } : summary;
  } finally {
    await writer.close();
  }
}
