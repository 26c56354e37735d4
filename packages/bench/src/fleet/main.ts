import { availableParallelism, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { type Fault, runFleet } from './fleet.ts';

const flag = (value: string) => ({ type: 'string', default: value }) as const;
const { values } = parseArgs({
  options: { mock: flag('200'), real: flag('4'), waves: flag('6'), concurrency: flag('3'), seed: flag('1') },
});
const cycle: Fault[] = ['kill', 'freeze', 'restart', 'kill', 'drain', 'freeze'];
const takeoverLimit = 15;

const started = performance.now();
const report = await runFleet({
  mock: Number(values.mock),
  real: Number(values.real),
  faults: Array.from({ length: Number(values.waves) }, (_, nth) => cycle[nth % cycle.length] as Fault),
  concurrency: Number(values.concurrency),
  seed: Number(values.seed),
  log: console.error,
});
const slowest = Math.max(0, ...(report.takeovers.kill ?? []));
if (slowest >= takeoverLimit) report.problems.push(`A takeover after a kill took ${slowest} s`);
const seconds = Math.round((performance.now() - started) / 1000);
console.log(
  JSON.stringify({ ...report, seconds, cores: availableParallelism(), load: loadavg()[1] }, null, 2),
);
process.exitCode = report.problems.length > 0 ? 1 : 0;
