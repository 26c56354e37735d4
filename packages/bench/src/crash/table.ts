import { type Column, columns } from './judge.ts';
import type { Row } from './matrix.ts';

const titles: Record<Column, string> = {
  repeated: 'Effects repeated',
  boughtAgain: 'Responses bought again',
  historyLost: 'History lost',
  workspaceAtOdds: 'Workspace at odds',
  wronglyUnknown: 'Wrongly unknown',
  overspend: 'Overspend',
  processesLeft: 'Processes left',
  notCompleted: 'Jobs not completed',
};

/** A Markdown table with a column for each harness. */
export function toTable(rows: Row[]): string {
  const line = (title: string, cell: (row: Row) => unknown): string =>
    `| ${[title, ...rows.map(cell)].join(' | ')} |`;
  return [
    line('', ({ harness }) => harness),
    line('---', () => '---:'),
    line('Kills', ({ kills }) => kills),
    line('Boundaries hit', ({ kills, instants, missed }) => {
      return `${kills - instants} of ${kills - instants + missed.length}`;
    }),
    line('Random instants', ({ instants }) => instants),
    line('Jobs (stopped by a cap)', ({ jobs, cappedJobs }) => `${jobs} (${cappedJobs})`),
    line('Calls left unknown', ({ unknownCalls }) => unknownCalls),
    line('Summaries bought and not used', ({ summariesLost }) => summariesLost),
    ...columns.map((column) => line(`**${titles[column]}**`, ({ counts }) => counts[column])),
  ].join('\n');
}
