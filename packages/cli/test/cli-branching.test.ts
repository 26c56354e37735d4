import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { cliRig, done, mock, mockAdapter, sh } from './cli-rig.ts';

test('a fork with no prompt waits for resume, and one with a prompt runs', async () => {
  const { terret, json, provider } = await cliRig([sh('touch one'), sh('touch two'), done]);
  const paths = async (...args) => (await json(['diff', ...args])).value.files.map(({ path }) => path);
  await terret(['run', 'Go', ...mock, '--session', 's']);
  expect(await paths('s', '--step', '2')).toEqual(['two']);
  expect(await json(['fork', 's', '--at', '1', '--session', 'f'])).toMatchObject({
    code: 0,
    value: { status: 'idle', spentUsd: 0 },
  });
  expect(await paths('f')).toEqual(['one']);
  expect(await json(['resume', 'f'])).toMatchObject({ code: 0, value: { status: 'completed' } });
  const env = { OPENAI_API_KEY: provider.apiKey, OPENAI_BASE_URL: provider.url };
  expect(await json(['fork', 's', 'More', '--model', 'openai/gpt-5.5'], { env })).toMatchObject({
    code: 0,
    value: { origin: { session: 's', step: 3 } },
  });
  expect(provider.requests.at(-1)).toMatchObject({ wire: 'openai-responses', step: 3 });
});

const entrants = [
  '--sandbox',
  'process',
  '--with',
  mockAdapter,
  '--with',
  `${mockAdapter}:anthropic/claude-haiku-4-5`,
];

test('a race compares result, check, cost and diff, and leaves nothing if an entrant is refused', async () => {
  const { terret, write, store } = await cliRig(({ step, model }) =>
    step > 0 ? done : sh(model.includes('haiku') ? 'echo wrong > a.txt' : 'seq 3 > right'),
  );
  const contract = write('c.yaml', 'check: { run: test -e right, retries: 0 }');
  expect(
    (await terret(['race', 'Go', ...entrants, '--with', `${mockAdapter}:openai/gpt-5.5`])).stderr,
  ).toContain('OPENAI_API_KEY');
  expect(await store.list()).toEqual([]);
  const { code, stdout } = await terret([
    'race',
    'Go',
    ...entrants,
    '--contract',
    contract,
    '--session',
    'r',
  ]);
  expect(stdout).toMatch(/^r-1 .*sonnet.* completed +passed +\$0\.\d+ +[\d.]+s +1 file \+3 -0$/m);
  expect(stdout).toMatch(/^r-2 .*haiku.* failed +failed .* 1 file \+1 -1$/m);
  expect(code).toBe(0);
  expect(await store.list()).toHaveLength(2);
});

test('entrants that never stop share one cap', async () => {
  const { json, provider } = await cliRig(() => ({ ...sh('true'), useWholeLimit: true }));
  const { code, value } = await json([
    'race',
    'Go',
    '--sandbox',
    'process',
    '--with',
    mockAdapter,
    '--with',
    mockAdapter,
    '--budget',
    '0.3',
  ]);
  expect({ code, value }).toMatchObject({
    code: 3,
    value: [{ status: 'budget_exhausted' }, { status: 'budget_exhausted' }],
  });
  expect(provider.bill.usd).toBeGreaterThan(0.2);
  expect(provider.bill.usd).toBeLessThanOrEqual(0.3);
});

test('an exported session goes on elsewhere, and its contract loads no code before it is confirmed', async () => {
  const { terret, json, write, root, store } = await cliRig([sh('touch one'), done]);
  const loaded = join(root, 'loaded');
  const adapter = write(
    'adapter.mjs',
    `import fs from 'node:fs'; fs.writeFileSync('${loaded}', ''); export { default } from '${pathToFileURL(mockAdapter)}';`,
  );
  const { value } = await json([
    'run',
    'Go',
    '--harness',
    adapter,
    '--sandbox',
    'process',
    '--session',
    's',
    '--approve',
    'none',
  ]);
  rmSync(loaded);
  expect((await terret(['export', 's', 'a.txt'])).code).toBe(2);
  expect((await store.describe('s')).summary.status).toBe('awaiting_approval');
  const { file } = (await json(['export', 's', '../s.terret'])).value;
  expect((await store.describe('s')).summary.status).toBe('moved');

  const laptop = { env: { TERRET_HOME: join(root, 'laptop') } };
  expect(await terret(['import', file], laptop)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/adapter\.mjs.*--yes/s),
  });
  const { bytes } = await terret(['export', 's', '-']);
  expect((await terret(['import', '-', '--yes'], { ...laptop, input: bytes.subarray(0, -20) })).code).toBe(1);
  expect(await json(['import', '-', '--yes'], { ...laptop, input: bytes })).toMatchObject({
    code: 0,
    value: { status: 'awaiting_approval' },
  });
  expect(existsSync(loaded)).toBe(false);
  await terret(['approve', value.approvals[0].id], laptop);
  expect(await json(['resume', 's'], laptop)).toMatchObject({ code: 0, value: { requests: 2 } });
});
