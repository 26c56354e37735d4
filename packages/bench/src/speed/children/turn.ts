// Runs or resumes one turn, as a whole program. It reports when it opens the session, and at the end.
import { now } from '../measure.ts';
import { prompt, readJob } from '../task.ts';
import { contract, finish, startTerret } from '../terret.ts';
import { loadDriver } from './drivers.ts';

const job = readJob();
await using runner = startTerret(await loadDriver(job.harness), job);
console.log(now());
const session = await runner.open(job.session ?? 'bench', { repo: job.repo, contract });
await finish(session.run(prompt));
console.log('{}');
