import { type ErrorInfo, type Status, type Summary, sha256, TerretError } from '@terret/protocol';
import type { StopEvent } from '../events.ts';
import { parseStored, type Transaction } from './database.ts';
import { liveHolder, lockSession, type SessionRow, sessionColumns } from './leases.ts';
import { queueEvents } from './outbox.ts';
import { digestOf, saveSummary } from './summaries.ts';

export interface SummaryRow extends SessionRow {
  status: string;
  summary: string;
  /** `<seq>:<hash>`. A release that kept no digest leaves none, or one of an earlier record. */
  digest: string | null;
  /** As JSON. */
  profile: string;
  updated: string | null;
}

export const selectSummaries = (tx: Transaction): string =>
  `SELECT ${sessionColumns(tx)}, status, summary, digest, profile, updated FROM sessions WHERE status IS NOT NULL`;

/** Throws `damaged` for a summary that is not as it was stored. */
export function readSummary({ id, seq, status, summary, digest }: SummaryRow): Summary {
  if (digest?.startsWith(`${seq}:`) && digest !== digestOf(seq, status, summary)) {
    throw new TerretError(
      'damaged',
      `The summary of session ${id} is damaged: it does not match its hash. If its log is whole, its next turn writes the summary anew.`,
    );
  }
  return parseStored(summary, `The summary of session ${id}`);
}

function profileOf({ profile }: SummaryRow): string {
  try {
    return String(JSON.parse(profile));
  } catch {
    // This copy is damaged too. As it stands, it names nobody's profile.
    return profile;
  }
}

/** One damaged summary must not hide every other session, so a list shows its error in its place. */
export function summaryOrDamage(row: SummaryRow): Summary {
  try {
    return readSummary(row);
  } catch (error) {
    // The row's own copies keep the session with its profile, and keep it from looking long forgotten.
    const { id } = row;
    const profile = profileOf(row);
    const time = row.updated ?? new Date().toISOString();
    return {
      ...{ id, session: id, status: 'failed', error: TerretError.from(error).toJSON(), text: '', prompt: '' },
      ...{ spentUsd: 0, estimatedUsd: 0, heldUsd: 0, budgetUsd: null, createdAt: time, updatedAt: time },
      ...(profile && { profile }),
      ...{ requests: 0, steps: 0, turns: 0, attempts: 0 },
      usage: { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 },
      ...{ approvals: [], denials: [], unknownCalls: [], secretsInDiff: [] },
    };
  }
}

/** A damaged summary may have had any status, so no filter hides it. */
export const hasStatus = (summary: Summary, status: Status): boolean =>
  summary.status === status || summary.error?.code === 'damaged';

export async function setAside(tx: Transaction, id: string, error: ErrorInfo): Promise<StopEvent[]> {
  await lockSession(tx, id);
  const [row] = await tx.query<SummaryRow>(`${selectSummaries(tx)} AND id = ?`, id);
  if (!row || liveHolder(row)) return [];
  const { waiting: _, ...summary } = summaryOrDamage(row);
  await saveSummary(tx, row, { ...summary, status: 'failed', error, approvals: [] });
  const { turns: turn, spentUsd, profile } = summary;
  const event: StopEvent = {
    id: `evt_${sha256(JSON.stringify(['set aside', id, row.seq, row.hash])).slice(0, 32)}`,
    type: 'session.ended',
    timestamp: new Date().toISOString(),
    data: { session: id, status: 'failed', turn, spentUsd, ...(profile && { profile }), error: error.code },
  };
  await queueEvents(tx, [event]);
  return [event];
}
