import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClient } from '@terret/server/client';
import { expect, test } from 'vitest';
import { cliRig, done, mockAdapter, sh } from './cli-rig.ts';

test('serve needs no set-up, and what it accepted goes on after it is killed', async () => {
  const rig = await cliRig(({ step }) => (step === 0 ? sh(rig.gate.command) : done));
  const { start, write, repo, root, gate, json } = rig;
  const contract = write('ceiling.yaml', `harness: ${mockAdapter}\nsandbox: process\nbudget: 2`);
  const args = [
    '--json',
    'serve',
    '--port',
    '0',
    '--concurrency',
    '1',
    '--contract',
    contract,
    '--allow-repo',
    repo,
  ];
  async function serve(env = {}) {
    const server = start(args, { env });
    await server.says('"url"');
    return { ...server, ...JSON.parse(server.text('stdout')) };
  }

  const first = await serve();
  expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  for (const id of ['running', 'waiting']) await createClient(first).start(id, { prompt: 'Go', repo });
  await gate.reached();
  first.child.kill('SIGKILL');
  await first.ended;
  gate.open();

  const second = await serve({
    TERRET_TOKEN: 'mine',
    TERRET_TOKENS: 'alice:approve:a:b,\n ci:run+approve:c',
  });
  expect(second.token).toBeUndefined();
  const client = createClient({ url: second.url, token: 'a:b' });
  expect(await client.me()).toEqual({ name: 'alice', scopes: ['read', 'approve'] });
  expect(await client.wait('running')).toMatchObject({
    status: 'completed',
    unknownCalls: [{}],
    budgetUsd: 2,
  });
  expect(await client.wait('waiting')).toEqual((await json(['show', 'waiting'])).value);
  expect(readFileSync(join(root, 'runs'), 'utf8')).toBe('run\nrun\n');
  second.child.kill('SIGTERM');
  expect((await second.ended).code).toBe(0);
});

test('a malformed list of tokens is refused without being printed', async () => {
  const { terret } = await cliRig();
  const { code, stderr } = await terret(['serve'], { env: { TERRET_TOKENS: 'alice:hunter2' } });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^(?!.*hunter2).*name:scopes:token/)]);
});
