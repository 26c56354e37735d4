// Runs one long turn, and reports its memory at each compaction: every 100 steps, as a full context would.
import { mockDriver } from '@terret/testkit';
import { readJob } from '../task.ts';
import { contract, startTerret, takeTurn } from '../terret.ts';
import { memory } from './memory.ts';

const job = readJob();
const driver = mockDriver({
  compactWhen: ({ step }) => step % 100 === 0,
  async misbehave({ at, step }) {
    if (at === 'request' && step > 0 && step % 100 === 0) console.log(JSON.stringify(await memory()));
    return undefined;
  },
});
await using runner = startTerret(driver, job);
await takeTurn(await runner.open('long', { repo: job.repo, contract }));
