import { bubblewrap } from '@terret/sandbox-local';
import { expect, test } from 'vitest';
import { postgresMissing } from '../../test/cluster.ts';
import { runFleet } from './fleet.ts';

test('workers that are killed and frozen, on a database that restarts, lose and repeat nothing', {
  timeout: 400_000,
}, async ({ skip }) => {
  const probe = await bubblewrap({ path: process.env.PATH }).probe();
  skip(probe.status !== 'ready', probe.message);
  skip(Boolean(postgresMissing), postgresMissing);
  const faults = ['kill', 'freeze', 'restart'];
  const report = await runFleet({ mock: 12, real: 0, faults, concurrency: 2, seed: 1, log() {} });
  expect(report.problems).toEqual([]);
  expect(report.statuses.completed).toBeGreaterThanOrEqual(9);
  expect(report.statuses.budget_exhausted).toBeGreaterThan(0);
  expect(report.unknownCalls).toBeGreaterThan(0);
});
