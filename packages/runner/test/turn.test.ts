import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mockDriver } from '@terret/testkit';
import { describe, expect, test } from 'vitest';
import { done, resultTexts, rig, runOnce, sh, tempDir, userText } from './rig.ts';

test("a turn edits a private copy, books the provider's own bill, and applies only when asked", async () => {
  const r = await rig([{ text: 'Looking.', ...sh('echo two >> a.txt') }, done]);
  const session = await r.runner.open('s', { repo: r.repo });
  const turn = session.send('go');
  const events = await Array.fromAsync(turn);
  expect(await turn.result).toMatchObject({
    status: 'completed',
    text: 'Done.',
    steps: 2,
    error: null,
    spentUsd: r.provider.bill.usd,
  });
  expect(events.flatMap((event) => (event.kind === 'text' ? [event.text] : [])).join('')).toBe(
    'Looking.Done.',
  );
  expect(events.find(({ kind }) => kind === 'checkpoint')).toMatchObject({
    data: { step: 1, snapshot: { changes: [{ path: 'a.txt', change: 'modified' }] } },
  });
  expect(readFileSync(join(r.repo, 'a.txt'), 'utf8')).toBe('one\n');
  await r.runner.apply('s');
  expect(readFileSync(join(r.repo, 'a.txt'), 'utf8')).toBe('one\ntwo\n');
});

test('a step is written in order, with its checkpoint before the next response', async () => {
  const r = await rig([sh('touch b'), done]);
  await runOnce(r);
  const kinds = (await r.store.read('s')).map(({ kind }) => kind).filter((kind) => kind !== 'headers');
  expect(kinds.join(' ')).toMatch(
    /launch request response decision release result (request checkpoint|checkpoint request) response stop$/,
  );
});

test('a reader that starts late gets every record, however many it missed', async () => {
  const r = await rig([sh(...Array.from({ length: 3 }, () => 'true')), { text: 'word '.repeat(20_000) }]);
  const turn = (await r.runner.open('s', { repo: r.repo })).send('go');
  await turn.result;
  const seen = (await Array.fromAsync(turn)).filter(({ kind }) => kind !== 'text');
  expect(seen).toEqual(await r.store.read('s', { after: 3 }));
});

test("env, setup and the repository's instructions reach the agent, and a link out of the checkout does not", async () => {
  const r = await rig([sh('echo $GREETING; cat ~/made'), done]);
  const outside = join(tempDir(), 'private');
  writeFileSync(outside, 'HOST-MARKER');
  symlinkSync(outside, join(r.repo, 'CLAUDE.md'));
  writeFileSync(join(r.repo, 'AGENTS.md'), 'Use tabs.');
  await runOnce(r, {
    contract: { env: { GREETING: 'hi' }, setup: 'echo ready > ~/made', instructions: 'Be brief.' },
  });
  expect(resultTexts(r.last())).toEqual(['hi\nready\n']);
  expect(r.last().system).toMatch(/Be brief.[\s\S]*Use tabs./);
  expect(r.last().system).not.toContain('HOST-MARKER');
});

test('a failed setup ends the run before any request', async () => {
  const r = await rig([done]);
  expect(await runOnce(r, { contract: { setup: 'echo broken; exit 3' } })).toMatchObject({
    status: 'failed',
    command: { purpose: 'setup', exitCode: 3, output: 'broken\n' },
  });
  expect(r.provider.requests).toEqual([]);
});

describe('a failed check', () => {
  const check = 'test -f fixed || { echo not fixed; exit 1; }';
  test('goes back to the agent with its output', async () => {
    const r = await rig([done, sh('touch fixed'), done]);
    expect(await runOnce(r, { contract: { check } })).toMatchObject({
      status: 'completed',
      command: { exitCode: 0 },
    });
    expect(userText(r.last())).toContain('not fixed');
  });

  test('fails the run once its retries are used', async () => {
    const r = await rig([done]);
    expect(await runOnce(r, { contract: { check: { run: check, retries: 1 } } })).toMatchObject({
      status: 'failed',
      steps: 2,
      command: { output: 'not fixed\n' },
    });
  });
});

describe('the ending comes from the log', () => {
  const misbehaving = (at, fault) => ({
    drivers: [mockDriver({ misbehave: (moment) => (moment.at === at ? fault : undefined) })],
  });

  test('a harness that reports success after a provider error has failed', async () => {
    const r = await rig(
      [{ error: { status: 400, message: 'No such thing' } }],
      misbehaving('provider_error', 'resolve'),
    );
    expect(await runOnce(r)).toMatchObject({
      status: 'failed',
      spentUsd: 0,
      error: { code: 'provider_error', message: expect.stringContaining('No such thing'), retryable: false },
    });
  });

  test('a harness that answers and never returns has completed', async () => {
    const r = await rig([done], misbehaving('answer', 'wedge'));
    expect(await runOnce(r, { contract: { stall: '300ms' } })).toMatchObject({ status: 'completed' });
  });

  test('a silent harness has stalled', async () => {
    const r = await rig([done], misbehaving('request', 'hang'));
    expect(await runOnce(r, { contract: { stall: '200ms' } })).toMatchObject({ status: 'stalled' });
  });

  test('a long call is not silence', async () => {
    const r = await rig([sh('sleep 3'), done]);
    expect(await runOnce(r, { contract: { stall: '2s' } })).toMatchObject({ status: 'completed' });
  });

  test('a timeout keeps the partial work, and the same run resumes it', async () => {
    const r = await rig([sh('touch partial; sleep 600'), done]);
    expect(await runOnce(r, { contract: { timeout: '4s' } })).toMatchObject({ status: 'timed_out' });
    expect((await r.runner.diff('s')).files).toMatchObject([{ path: 'partial' }]);
    expect(await runOnce(r)).toMatchObject({ status: 'completed', unknownCalls: [{ tool: 'bash' }] });
    expect(userText(r.last())).not.toContain('rolled back');
  });
});

test('at the cap the run stops with its partial diff, and a higher total goes on', async () => {
  const r = await rig([
    { ...sh('touch partial'), usage: { output: 3500 } },
    { ...sh('true'), useWholeLimit: true },
    { ...sh('true'), useWholeLimit: true },
    { ...sh('true'), useWholeLimit: true },
    done,
  ]);
  expect(await runOnce(r, { contract: { budget: 0.12 } })).toMatchObject({ status: 'budget_exhausted' });
  expect(r.provider.bill.usd).toBeLessThanOrEqual(0.12);
  expect((await r.runner.diff('s')).files).toMatchObject([{ path: 'partial' }]);
  const session = await r.runner.open('s');
  expect(await session.resume({ budgetUsd: 1 }).result).toMatchObject({
    status: 'completed',
    budgetUsd: 1,
    spentUsd: r.provider.bill.usd,
  });
});

test('an answer that misses its schema is sent back', async () => {
  const r = await rig([{ text: 'Three.' }, { text: '{"n":"3"}' }, { text: '```json\n{"n":3}\n```' }]);
  const session = await r.runner.open('s', { repo: r.repo });
  const outputSchema = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] };
  expect(await session.send('count', { outputSchema }).result).toMatchObject({
    status: 'completed',
    output: { n: 3 },
  });
  expect(userText(r.last())).toContain('value/n must be number');
});

test("a request from the agent's own shell is metered, and changes no conversation", async () => {
  const port = {};
  const body = JSON.stringify({
    model: 'claude-sonnet-4-6',
    max_tokens: 2000,
    messages: [{ role: 'user', content: 'FORGED' }],
  });
  const r = await rig(
    (request) =>
      userText(request) === 'go' && request.step === 0
        ? sh(
            `${process.execPath} -e 'fetch("${port.hostUrl}/v1/messages",{method:"POST",headers:{"x-api-key":"${port.token}"},body:atob("${btoa(body)}")}).then(r=>console.log(r.status))'`,
          )
        : done,
    { drivers: [mockDriver({ misbehave: ({ options }) => void Object.assign(port, options) })] },
  );
  expect(await runOnce(r)).toMatchObject({
    status: 'completed',
    steps: 2,
    requests: 3,
    spentUsd: r.provider.bill.usd,
  });
  expect(resultTexts(r.last())).toEqual(['200\n']);
  expect(userText(r.last())).not.toContain('FORGED');
});

test.each([
  ['an unknown harness', { harness: 'nope' }, 'invalid_config', /Unknown harness "nope"/],
  ['a provider with no key', { model: 'other/m' }, 'not_authenticated', /"other"/],
  ['a model with no price', { model: 'openai/mine' }, 'invalid_config', /inputUsdPerMTok/],
  ['an effort that the harness lacks', { effort: 'high' }, 'capability_unsupported', /effort: high/],
  [
    'a network policy that the sandbox cannot keep',
    { network: { allow: ['example.com'] } },
    'capability_unsupported',
    /network/,
  ],
  ['a missing secret', { secrets: ['TOKEN'] }, 'invalid_config', /TOKEN/],
  ['a rule for no tool', { rules: [{ deny: 'bahs' }] }, 'invalid_config', /bash/],
  ['an unusable fallback', { fallback: [{ harness: 'nope' }] }, 'invalid_config', /nope/],
])('%s is refused by name, and leaves no session', async (_name, contract, code, message) => {
  const r = await rig([done]);
  await expect(r.runner.open('s', { repo: r.repo, contract })).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
  expect(await r.runner.list()).toEqual([]);
});

test('a plain command runs once, under the same log, with no harness or key', async () => {
  const r = await rig([], { providers: {} });
  const session = await r.runner.open('s', { repo: r.repo, harness: false });
  expect(await session.exec('touch made; echo out; exit 4').result).toMatchObject({
    status: 'failed',
    command: { exitCode: 4, output: 'out\n' },
  });
  expect((await r.runner.diff('s')).files).toMatchObject([{ path: 'made' }]);
  expect(await session.exec('ls made').result).toMatchObject({ status: 'completed' });
});
