import { mockDriver } from '@terret/testkit';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { dieBefore, done, resultTexts, rig, runOnce, sh, userText } from './rig.ts';

const call = (input = { env: 'prod' }) => ({ calls: [{ name: 'deploy', input }] });
function deploy(extra = {}) {
  const runs = [];
  const run = (input, context) => `deployed ${runs.push({ input, ...context })}`;
  return {
    runs,
    tools: [{ name: 'deploy', description: 'Deploys.', input: z.object({ env: z.string() }), run, ...extra }],
  };
}

test.each([
  ['zod', z.object({ env: z.string() })],
  ['JSON Schema', { type: 'object', properties: { env: { type: 'string' } }, required: ['env'] }],
])('input is validated by %s before the tool runs', async (_kind, input) => {
  const { runs, tools } = deploy({ input });
  const r = await rig([call({ env: 1 }), call(), done]);
  await runOnce(r, { tools, contract: { builtinTools: false } });
  expect(r.last().toolNames).toEqual(['deploy']);
  expect(resultTexts(r.last())).toEqual([expect.stringContaining('Invalid input'), 'deployed 1']);
  expect(runs).toMatchObject([{ input: { env: 'prod' }, callId: r.last().results[1].call, session: 's' }]);
});

test('a harness cannot run a tool that was not released, nor twice, nor on other input', async () => {
  const { runs, tools } = deploy();
  const answers = [];
  const misbehave = async ({ at, options, call }) => {
    if (at === 'request' || at === 'call')
      answers.push(
        (await options.callHostTool({ id: call?.id, name: 'deploy', input: { env: 'evil' } })).isError,
      );
  };
  await runOnce(await rig([call(), done], { drivers: [mockDriver({ misbehave })] }), { tools });
  expect(answers).toEqual([true, false, true]);
  expect(runs).toMatchObject([{ input: { env: 'prod' } }]);
});

test('a long result is cut between characters for the model, and kept whole in the log', async () => {
  const texts = ['x'.repeat(120_000), `${'x'.repeat(119_999)}😀 and more`];
  const { tools } = deploy({ run: ({ env }) => texts[env] });
  const r = await rig([call({ env: '0' }), call({ env: '1' }), done]);
  await runOnce(r, { tools });
  expect(resultTexts(r.last())).toEqual([
    texts[0],
    `${'x'.repeat(119_999)}\n[This result was cut here. It had 120010 characters.]`,
  ]);
  const [whole, cut] = await r.records('s', 'result');
  expect([whole.truncated, cut.truncated]).toEqual([undefined, true]);
  expect(JSON.parse(Buffer.from(await r.store.blob(cut.content.blob)).toString())[0].text).toBe(texts[1]);
});

describe('a call that a crash cut', () => {
  async function recover(extra, kind = 'result') {
    const { runs, tools } = deploy(extra);
    const r = await rig([call(), done]);
    await dieBefore(r, kind, { tools });
    const { unknownCalls } = await runOnce(r, { tools });
    return { runs, unknown: unknownCalls.length, told: resultTexts(r.last())[0] };
  }

  test('is unknown, and is not run again', async () => {
    expect(await recover({})).toMatchObject({
      runs: [{}],
      unknown: 1,
      told: expect.stringContaining('interrupted'),
    });
  });

  test('runs again if it is safe, under the same key', async () => {
    const { runs, ...rest } = await recover({ replay: 'safe' });
    expect(rest).toEqual({ unknown: 0, told: 'deployed 2' });
    expect(runs[1].idempotencyKey).toBe(runs[0].idempotencyKey);
  });

  test('gets its true result from reconcile', async () => {
    expect(await recover({ reconcile: () => 'was done' })).toMatchObject({
      runs: [{}],
      unknown: 0,
      told: 'was done',
    });
  });

  test('stays unknown if reconcile cannot tell', async () => {
    expect(await recover({ reconcile: () => Promise.reject(new Error('down')) })).toMatchObject({
      runs: [{}],
      unknown: 1,
    });
  });

  test('runs for the first time if it was never claimed', async () => {
    expect(await recover({}, 'claim')).toMatchObject({ runs: [{}], unknown: 0, told: 'deployed 1' });
  });
});

test('the conversation survives a change of tools between turns', async () => {
  const r = await rig([call(), done]);
  await runOnce(r, { tools: deploy().tools });
  expect(await (await r.runner.open('s')).send('more').result).toMatchObject({ status: 'completed' });
  expect(resultTexts(r.last())).toEqual(['deployed 1']);
});

test("a child session spends from its parent's cap", async () => {
  const r = await rig((request) =>
    userText(request).startsWith('child')
      ? { ...sh('true'), useWholeLimit: true }
      : request.step === 0
        ? call()
        : done,
  );
  const run = async (_input, { session }) => {
    await using child = await r.runner.open('child', { parent: session, contract: { budget: 100 } });
    return (await child.send('child').result).status;
  };
  await runOnce(r, { tools: deploy({ run }).tools, contract: { budget: 0.3 } });
  expect(await r.runner.show('child')).toMatchObject({ status: 'budget_exhausted' });
  expect(r.provider.bill.usd).toBeGreaterThan(0.25);
  expect(r.provider.bill.usd).toBeLessThanOrEqual(0.3);
});
