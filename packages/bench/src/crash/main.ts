import { Command, InvalidArgumentError, Option } from 'commander';
import { type HarnessName, harnesses } from './harnesses.ts';
import { fullRun, type MatrixOptions, type Row, runMatrix } from './matrix.ts';
import { toTable } from './table.ts';

function parseCount(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1 to 999999.');
  return Number(text);
}

const names = Object.keys(harnesses);
const real = names.filter((name) => name !== 'mock');
const options = new Command('crash-matrix')
  .description('Kills a runner again and again in the middle of a job, and counts what goes wrong.')
  .addOption(new Option('--harness <names...>', 'the harnesses to run').choices(names).default(real))
  .option('--kills <n>', `kills for each harness; from ${fullRun}, every boundary too`, parseCount, fullRun)
  .option('--seed <text>', 'seeds the choice of kills', '1')
  .addOption(
    new Option('--break <record>', 'acknowledge this kind of record before it is written').choices([
      'request',
      'response',
      'release',
      'result',
    ]),
  )
  .option('--json', 'print the rows as JSON')
  .parse()
  .opts<{
    harness: HarnessName[];
    kills: number;
    seed: string;
    break?: MatrixOptions['broken'];
    json?: true;
  }>();

function showProgress({ harness, jobs, kills, missed, faults }: Row): void {
  console.error(
    `${harness}: job ${jobs}, ${kills} kills, ${missed.length} boundaries to go, ${faults.length} faults`,
  );
  const latest = faults.filter(({ job }) => job === jobs);
  for (const { column, what } of latest) console.error(`  ${column}: ${what}`);
  if (latest[0]) console.error(`  killed: ${latest[0].kills.join('; ')}`);
}

const rows: Row[] = [];
for (const harness of options.harness) {
  const { kills, seed, break: broken } = options;
  rows.push(await runMatrix({ harness, kills, seed, broken, onJob: showProgress }));
}
console.log(options.json ? JSON.stringify(rows, null, 2) : toTable(rows));
process.exitCode = rows.some(({ faults }) => faults.length > 0) ? 1 : 0;
