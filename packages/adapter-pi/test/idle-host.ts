// Runs one turn in a process of its own, says what Pi changed in it, and closes nothing of Pi's.
import fs from 'node:fs';
import { startProvider } from '@terret/testkit';
import { pi } from '../src/index.ts';

const snapshot = () => [
  fs.readFileSync,
  fs.existsSync,
  process.emit,
  globalThis.fetch,
  process.listenerCount('SIGINT') + process.listenerCount('SIGTERM'),
  JSON.stringify(process.env),
];
const provider = await startProvider({ script: [{ text: 'Done.' }] });
const before = snapshot();
const { signal } = new AbortController();
const run = async () => ({ exitCode: 0, stdout: '', stderr: '' });
const session = await pi.createInstance({}).open({
  ...{ model: 'claude-sonnet-4-6', wire: 'anthropic', builtinTools: true, signal, emit() {} },
  ...{ conversation: [], instructions: '', skills: [], hostTools: [], hostToolNames: [] },
  sandbox: { defaultWorkingDirectory: '/workspace', homeDirectory: '/home/agent', run },
  token: provider.apiKey,
  hostUrl: provider.url,
} as never);
await session.runTurn({ prompt: 'Hello', signal });
await provider.close();
const changed = snapshot().filter((value, index) => value !== before[index]).length;
console.log(JSON.stringify({ changed, requests: provider.requests }));
