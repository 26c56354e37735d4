import { type LogRecord, toNano, toUsd } from '@terret/protocol';
import { callsPerJob, jobOf, type World } from './world.ts';

export interface Job {
  id: string;
  real: boolean;
  pooled: boolean;
}

export interface Audit {
  problems: string[];
  statuses: Record<string, number>;
  effects: number;
  unknownCalls: number;
  billedUsd: number;
  bookedUsd: number;
  poolBilledUsd: number;
}

/** A call's effect happens once; if its outcome was lost, at most once; if it was never released, not at all. */
function effectProblems(id: string, log: LogRecord[], marks: string[]): string[] {
  const replies = log.flatMap(({ kind, data }) => (kind === 'response' && data.step && data.reply) || []);
  return Array.from({ length: callsPerJob }, (_, step) => {
    const call = replies[step]?.calls[0]?.id;
    const result = log.findLast(({ kind, data }) => kind === 'result' && data.call === call);
    const allowed = result?.kind !== 'result' ? [0] : result.data.unknown ? [0, 1] : [1];
    const runs = marks.filter((mark) => mark === `${id}/${step}`).length;
    return allowed.includes(runs) ? [] : [`${id}: call ${step + 1} ran ${runs} times`];
  }).flat();
}

/** Holds the logs against what the outside world saw: the file of effects, and the provider's bill. */
export async function audit(
  { store, provider, marks: readMarks }: World,
  jobs: Job[],
  poolUsd: number,
): Promise<Audit> {
  const marks = readMarks();
  const requests = Map.groupBy(provider.requests, jobOf);
  const problems = provider.requests.flatMap(({ refused }) =>
    refused ? [`The provider refused: ${refused}`] : [],
  );
  const statuses: Record<string, number> = {};
  let [unknownCalls, bookedNano, poolNano] = [0, 0, 0];
  for (const { id, pooled } of jobs) {
    const summary = (await store.describe(id))?.summary;
    if (!summary) {
      problems.push(`${id}: lost`);
      continue;
    }
    const { status, steps, turns, error, spentUsd } = summary;
    statuses[status] = (statuses[status] ?? 0) + 1;
    const finished =
      status === 'completed' ? steps === callsPerJob + 1 : pooled && status === 'budget_exhausted';
    if (!finished || turns !== 1)
      problems.push(`${id}: ${status} after ${steps} steps in ${turns} turns. ${error?.message ?? ''}`);
    problems.push(...effectProblems(id, await store.read(id), marks));
    const billedNano = (requests.get(id) ?? []).reduce((sum, { costNano }) => sum + costNano, 0);
    if (billedNano > toNano(spentUsd))
      problems.push(`${id}: billed $${toUsd(billedNano)}, booked $${spentUsd}`);
    unknownCalls += summary.unknownCalls.length;
    bookedNano += toNano(spentUsd);
    if (pooled) poolNano += billedNano;
  }
  if (poolNano > toNano(poolUsd)) problems.push(`The pool of $${poolUsd} was billed $${toUsd(poolNano)}`);
  const money = {
    billedUsd: provider.bill.usd,
    bookedUsd: toUsd(bookedNano),
    poolBilledUsd: toUsd(poolNano),
  };
  return { problems, statuses, effects: marks.length, unknownCalls, ...money };
}
