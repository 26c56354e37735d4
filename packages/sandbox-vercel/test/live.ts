// Checks the real Vercel service, with one small VM for about a minute: `pnpm test:live`.
import { vercel } from '../src/index.ts';
import { smokeTest } from './smoke.ts';

const { VERCEL_TOKEN: token, VERCEL_TEAM_ID: teamId, VERCEL_PROJECT_ID: projectId } = process.env;
const sandbox = vercel({ token, teamId, projectId });
const probe = await sandbox.probe();
if (probe.status === 'ready') {
  console.log(await smokeTest(sandbox));
} else {
  console.error(probe.message, probe.fix);
  process.exitCode = 2;
}
