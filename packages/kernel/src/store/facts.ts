import { baseIndexOf, type Snapshot, type Status, type Summary } from '@terret/protocol';

/** Which sessions to list. A session must meet every member that is given. */
export interface SessionFilter {
  status?: Status | undefined;
  /** Words, each of which occurs, in any case, in its id, a prompt, or one of the names in its summary. */
  search?: string | undefined;
  /** `''` stands for a session with no profile. */
  profiles?: readonly string[] | undefined;
  repo?: string | undefined;
  label?: string | undefined;
  check?: Summary['check'];
  hasPullRequest?: boolean | undefined;
  /** An ISO time in UTC. */
  updatedBefore?: string | undefined;
}

/** Databases differ on which letters have a case, and PostgreSQL takes no NUL, so both are settled here. */
const searchable = (text: string): string =>
  text.toWellFormed().normalize('NFKC').toLowerCase().replaceAll('\0', ' ');

export const wordsOf = (search = ''): string[] => searchable(search).match(/\S+/g) ?? [];

export function searchTextOf(summary: Summary): string {
  const { id, prompt, firstPrompt, repo, ref, label, profile, harness, model, pullRequest } = summary;
  const texts = [id, prompt, firstPrompt, repo, ref, label, profile, harness, model, pullRequest?.url];
  return searchable(texts.filter(Boolean).join('\n'));
}

export function meetsFilter(summary: Summary, filter: SessionFilter): boolean {
  const { search, profiles, hasPullRequest, updatedBefore } = filter;
  const isAsAsked = (key: 'status' | 'repo' | 'label' | 'check'): boolean =>
    filter[key] === undefined || filter[key] === (summary[key] ?? '');
  return (
    (['status', 'repo', 'label', 'check'] as const).every(isAsAsked) &&
    (!profiles || profiles.includes(summary.profile ?? '')) &&
    (hasPullRequest === undefined || hasPullRequest === Boolean(summary.pullRequest)) &&
    (updatedBefore === undefined || summary.updatedAt < updatedBefore) &&
    wordsOf(search).every((word) => searchTextOf(summary).includes(word))
  );
}

/** How the latest turn's check came out. A proof has the last word, as it may rest on several commands. */
export function checkOf({ command, proof }: Pick<Summary, 'command' | 'proof'>): Summary['check'] {
  const passed = proof?.passed ?? (command?.purpose === 'check' ? command.exitCode === 0 : undefined);
  if (passed === undefined) return undefined;
  return passed ? 'passed' : 'failed';
}

/**
 * How many files differ from the base. A checkpoint counts them. Without that count this goes by what the
 * snapshots list, so it counts a file that was changed back, and misses those not listed.
 */
export function estimateDiff(snapshots: readonly Snapshot[]): { files: number } {
  const base = baseIndexOf(snapshots);
  if (snapshots[base]?.tree === snapshots.at(-1)?.tree) return { files: 0 };
  const counted = snapshots.at(-1)?.state.changedFiles;
  if (Number.isSafeInteger(counted) && Number(counted) > 0) return { files: Number(counted) };
  const changes = snapshots.slice(base + 1).flatMap(({ changes }) => changes);
  const histories = [...Map.groupBy(changes, ({ path }) => path).values()];
  const isGoneAgain = (history: typeof changes): boolean =>
    history[0]?.change === 'added' && history.at(-1)?.change === 'deleted';
  return { files: Math.max(1, histories.filter((history) => !isGoneAgain(history)).length) };
}

/** As much of a prompt as a summary shows. */
export const startOf = (prompt: string): string => prompt.slice(0, 300).toWellFormed();
