import { type Summary, sha256 } from '@terret/protocol';
import { type SessionFilter, searchTextOf, wordsOf } from '../facts.ts';
import { containing, type SqlValue, type Transaction } from './database.ts';

/** As JSON, any text can be stored and compared, even with a NUL in it. */
const exact = (text = ''): string => JSON.stringify(text);

export const digestOf = (seq: number, status: string, json: string): string =>
  `${seq}:${sha256(status + json)}`;

/** Stores the summary of a log that ends at `seq`, with copies of what lists filter by. `others` are further columns of its row. */
export async function saveSummary(
  tx: Transaction,
  { id, seq }: { id: string; seq: number },
  summary: Summary,
  others: Record<string, SqlValue> = {},
): Promise<void> {
  const json = JSON.stringify(summary);
  const columns = {
    seq,
    status: summary.status,
    summary: json,
    digest: digestOf(seq, summary.status, json),
    profile: exact(summary.profile),
    repo: exact(summary.repo),
    label: exact(summary.label),
    checked: summary.check ?? null,
    pulled: summary.pullRequest ? 1 : 0,
    updated: summary.updatedAt ?? null,
    search: searchTextOf(summary),
    ...others,
  };
  const assignments = Object.keys(columns).map((name) => `${name} = ?`);
  await tx.query(`UPDATE sessions SET ${assignments.join()} WHERE id = ?`, ...Object.values(columns), id);
}

/** Assignments that leave no text of a removed session in its row. */
export const noSummary = 'status = NULL, summary = NULL, repo = NULL, label = NULL, search = NULL';

/** The filter as SQL on those copies. Each condition begins with `AND`. */
export function conditionsOf(filter: SessionFilter): { sql: string; values: SqlValue[] } {
  const { status, profiles, repo, label, check, hasPullRequest, updatedBefore, search } = filter;
  const found = { sql: '', values: [] as SqlValue[] };
  const add = (sql: string, ...values: SqlValue[]): void => {
    found.sql += ` AND ${sql}`;
    found.values.push(...values);
  };
  // The log cannot know that its process is gone, so `interrupted` is stored as `running`.
  if (status) add('status = ?', status === 'interrupted' ? 'running' : status);
  if (profiles) add(`profile IN (${profiles.map(() => '?').join() || 'NULL'})`, ...profiles.map(exact));
  if (repo !== undefined) add('repo = ?', exact(repo));
  if (label !== undefined) add('label = ?', exact(label));
  if (check) add('checked = ?', check);
  if (hasPullRequest !== undefined) add('pulled = ?', Number(hasPullRequest));
  if (updatedBefore !== undefined) add('updated < ?', updatedBefore);
  for (const word of wordsOf(search)) add("search LIKE ? ESCAPE '!'", containing(word));
  return found;
}
