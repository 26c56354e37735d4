// A runner in a process of its own: it opens a sandbox, and runs each line of its input there.
import { createInterface } from 'node:readline';
import { bubblewrap, processSandbox } from '../src/index.ts';

const { kind, spec } = JSON.parse(process.argv[2] ?? '');
process.on('SIGINT', () => console.log('interrupted'));
const sandbox = kind === 'bubblewrap' ? bubblewrap() : processSandbox();
const session = await sandbox.open({ ...spec, signal: new AbortController().signal });
for await (const command of createInterface(process.stdin)) {
  const { stdout, stderr } = await session.run({ command });
  console.log(JSON.stringify(stdout + stderr));
}
await session.stop();
