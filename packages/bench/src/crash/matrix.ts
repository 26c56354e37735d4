import type { RecordKind } from '@terret/protocol';
import type { Evidence } from './evidence.ts';
import type { HarnessName } from './harnesses.ts';
import { ampleUsd } from './job.ts';
import { type Column, columns, judge, summariesLost } from './judge.ts';
import { Schedule } from './schedule.ts';
import { runTrial } from './trial.ts';

/** From this many kills on, a run also goes on until it has covered every boundary. */
export const fullRun = 200;

export interface MatrixOptions {
  harness: HarnessName;
  kills: number;
  seed: string;
  broken?: RecordKind | undefined;
  /** Sees the row so far, after each job. */
  onJob?(row: Row): void;
}

export interface Row {
  harness: HarnessName;
  jobs: number;
  /** Jobs that a tight cap stopped, and that went on under a higher one. */
  cappedJobs: number;
  kills: number;
  /** The kills that fell at random instants. The rest each fell on a boundary of their own. */
  instants: number;
  /** Boundaries that some job passed and no kill fell on. */
  missed: string[];
  /** Calls of which the model was told that their outcome is unknown. */
  unknownCalls: number;
  summariesLost: number;
  counts: Record<Column, number>;
  faults: Array<{ job: number; column: Column; what: string; kills: string[] }>;
}

const unknownCalls = ({ records }: Evidence): number =>
  new Set(records.flatMap(({ kind, data }) => (kind === 'result' && data.unknown ? [data.call] : []))).size;

/** Kills one harness's jobs, one job at a time, and judges each. Every third runs under a tight cap. */
export async function runMatrix({ harness, kills, seed, broken, onJob }: MatrixOptions): Promise<Row> {
  const schedule = new Schedule(`${seed} ${harness}`, kills, kills >= fullRun);
  const counts = Object.fromEntries(columns.map((column) => [column, 0])) as Row['counts'];
  const totals = { jobs: 0, cappedJobs: 0, kills: 0, instants: 0, unknownCalls: 0, summariesLost: 0 };
  const row: Row = { harness, ...totals, missed: [], counts, faults: [] };
  while (schedule.nextJob()) {
    const capUsd = row.jobs++ % 3 === 0 ? Math.round(40 + schedule.random() * 80) / 100 : ampleUsd;
    const trial = await runTrial({ harness, sandbox: 'bubblewrap', capUsd, broken }, schedule);
    for (const fault of judge(trial.evidence)) {
      counts[fault.column]++;
      row.faults.push({ job: row.jobs, ...fault, kills: trial.kills });
    }
    if (trial.evidence.records.some(({ kind }) => kind === 'contract')) row.cappedJobs++;
    row.unknownCalls += unknownCalls(trial.evidence);
    row.summariesLost += summariesLost(trial.evidence);
    Object.assign(row, { kills: schedule.kills, instants: schedule.instants, missed: schedule.missed });
    onJob?.(row);
    // A job that fails with no kill would do so for ever.
    if (trial.kills.length === 0 && trial.evidence.outcome !== 'completed') break;
  }
  return row;
}
