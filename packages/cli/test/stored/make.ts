// Stores sessions in today's format, for `stored.test.ts`. Start it with `make.sh`.
import assert from 'node:assert';
import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { sqliteStore } from '@terret/kernel';
import { buildReceipt, type Contract, publicKeyOf, signReceipt } from '@terret/protocol';
import { createRunner, type HostTool, type Session } from '@terret/runner';
import { processSandbox } from '@terret/sandbox-local';
import { type MockMoment, mockDriver, type ScriptedReply, startProvider } from '@terret/testkit';

const [folder = ''] = process.argv.slice(2);

const repo = '/tmp/project';
mkdirSync(repo);
writeFileSync(join(repo, 'notes.txt'), 'one\n');
const commit = 'git -c user.name=Terret -c user.email=terret@example.com commit -qm Base';
execFileSync('sh', ['-c', `git init -qb main && git add -A && ${commit}`], { cwd: repo });

const replies: ScriptedReply[] = [];
const shell = (command: string): ScriptedReply => ({ calls: [{ shell: command }] });
let during: (moment: MockMoment) => Promise<unknown> | false = () => false;

await using provider = await startProvider({ script: () => replies.shift() ?? { text: 'Done.' } });
await using store = sqliteStore('/tmp/sessions.db');
const upstream = { baseUrl: provider.url, apiKey: provider.apiKey };
await using runner = createRunner({
  drivers: [mockDriver({ misbehave: async (moment) => void (await during(moment)) })],
  sandboxes: [processSandbox()],
  providers: { anthropic: upstream, openai: upstream },
  secrets: { get: () => 'a-made-up-secret' },
  store,
});

const ticket: HostTool = {
  name: 'open_ticket',
  description: 'Opens a ticket.',
  input: { type: 'object' },
  run: () => 'Ticket 7',
};
const rules: Contract['rules'] = [
  { deny: 'shell', match: 'git push*' },
  { ask: 'shell', match: 'touch *' },
];

async function work(id: string, contract: Contract, act: (session: Session) => Promise<unknown>) {
  await using session = await runner.open(id, { repo, contract: { rules, ...contract }, tools: [ticket] });
  await act(session);
  console.log(id, session.summary.status);
}

const terms: Contract = {
  budget: { usd: 0.00001, pools: [{ name: 'team', usd: 50 }] },
  label: 'archive',
  setup: 'true',
  check: 'grep -q two notes.txt',
  secrets: ['DEPLOY_TOKEN'],
};
await work('finished', terms, async (session) => {
  await session.send('Add a second line.').result;
  replies.push({ error: { status: 400, message: 'A scripted failure' } });
  await session.resume({ budgetUsd: 2 }).result;
  replies.push(
    shell('echo two >> notes.txt; printf "\\000\\001" > data.bin'),
    shell('git push origin main'),
    shell('seq 3000'),
    { calls: [{ name: 'open_ticket', input: {} }] },
    shell('touch approved'),
  );
  during = ({ at, step }) => at === 'call' && step === 1 && session.steer('Keep it short.');
  const { approvals, error } = await session.resume().result;
  assert(approvals[0], error?.message);
  during = () => false;
  await runner.decide(approvals[0].id, { verdict: 'allow', by: 'ops' });
});
await work('finished', {}, async (session) => {
  await session.resume().result;
  replies.push({ text: 'The notes have two lines.' });
  await session.compact();
});
await runner.fork('finished', { id: 'forked', step: 1 });

// It loses the session while its second call is running, so its log ends as a killed process's does.
await work('interrupted', {}, async (session) => {
  replies.push(shell('echo kept > kept.txt'), shell('echo lost > lost.txt'));
  const holder = { host: 'example', machine: 'example', pid: 1, started: '0' };
  during = ({ at, step }) =>
    at === 'result' &&
    step === 2 &&
    store.open('interrupted', { holder, leaseMs: 1000, force: true }).then((writer) => writer.close());
  await Promise.allSettled([session.send('Write two files.').result]);
  during = () => false;
});
await work('parked', { model: 'openai/gpt-5.5' }, (session) => {
  replies.push(shell('touch asked'));
  return session.send('Make a file.').result;
});
await work('queued', {}, (session) => session.enqueue({ prompt: 'Wait for a worker.' }));
await work('moved', {}, (session) => {
  replies.push(shell('echo moved > moved.txt'));
  return session.send('Write a file, and move.').result;
});
await writeFile(join(folder, 'moved.terret'), await runner.export('moved'));

const key = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
const receipt = signReceipt(buildReceipt(await store.read('finished')), key);
writeFileSync(join(folder, 'finished.receipt'), JSON.stringify(receipt));
writeFileSync(join(folder, 'public.pem'), publicKeyOf(key));
using database = new DatabaseSync('/tmp/sessions.db');
database.prepare('VACUUM INTO ?').run(join(folder, 'sessions.db'));
