// Leaves sessions open after one turn each, with their harnesses alive, and reports its memory twice.
import { randomUUID } from 'node:crypto';
import { readJob } from '../task.ts';
import { contract, startTerret, takeTurn } from '../terret.ts';
import { loadDriver } from './drivers.ts';
import { memory } from './memory.ts';

const job = readJob();
await using runner = startTerret(await loadDriver(job.harness), job);
// The first few load the code that all share.
for (const count of [3, job.count ?? 0]) {
  for (let opened = 0; opened < count; opened++)
    await takeTurn(await runner.open(randomUUID(), { repo: job.repo, contract }));
  console.log(JSON.stringify(await memory()));
}
