import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { mockDriver } from '@terret/testkit';
import { describe, expect, test } from 'vitest';
import {
  counter,
  dieBefore,
  done,
  dyingStore,
  resultTexts,
  rig,
  runOnce,
  sh,
  tempDir,
  userText,
} from './rig.ts';

const job = (effect) => [sh(`${effect.bump}; touch one`), done];

describe('where the log ends at', () => {
  test('a hold with no response, it is booked whole and asked again', async () => {
    const effect = counter();
    const r = await rig(job(effect));
    await dieBefore(r, 'response');
    expect(await r.runner.show('s')).toMatchObject({ status: 'interrupted' });
    const result = await runOnce(r);
    const [hold] = await r.records('s', 'request');
    expect(result).toMatchObject({ status: 'completed', estimatedUsd: hold.holdNano / 1e9 });
    expect(effect.count()).toBe(1);
    expect(userText(r.last()).match(/^go$/gm)).toHaveLength(1);
  });

  test('a response not yet released, it is served free and runs once', async () => {
    const effect = counter();
    const r = await rig(job(effect));
    await dieBefore(r, 'release');
    expect(effect.count()).toBe(0);
    expect(await runOnce(r)).toMatchObject({ status: 'completed', requests: 2, unknownCalls: [] });
    expect([effect.count(), r.provider.requests.length]).toEqual([1, 2]);
  });

  test('a released call with no result, it is never released again', async () => {
    const effect = counter();
    const r = await rig(job(effect));
    await dieBefore(r, 'result');
    expect(await runOnce(r)).toMatchObject({ status: 'completed', unknownCalls: [{ tool: 'bash' }] });
    expect(effect.count()).toBe(1);
    expect(resultTexts(r.last())[0]).toContain('may have taken effect');
  });

  test('results with no checkpoint, the model gets them and is told of the rollback', async () => {
    const r = await rig([sh('touch one; echo made'), done]);
    await dieBefore(r, 'checkpoint', { nth: 2 });
    expect(await runOnce(r)).toMatchObject({ status: 'completed', unknownCalls: [] });
    expect(resultTexts(r.last())).toEqual(['made\n']);
    expect(userText(r.last())).toContain('rolled back');
    expect((await r.runner.diff('s')).files).toEqual([]);
  });

  test('the answer, nothing more is bought', async () => {
    const r = await rig([done]);
    await dieBefore(r, 'stop');
    expect(await runOnce(r)).toMatchObject({ status: 'completed', text: 'Done.', requests: 1 });
  });
});

test.each([
  ['anthropic', true],
  ['openai-responses', true],
  ['openai-chat', false],
])(
  'on %s (seeding: %s), dying after every write still repeats nothing and extends each request',
  async (wire, seeding) => {
    const effects = [counter(), counter()];
    const r = await rig([{ reasoning: 'Hm.', ...sh(effects[0].bump, 'echo b') }, sh(effects[1].bump), done], {
      drivers: [mockDriver({ wires: [wire], seeding })],
    });
    const contract = { model: wire === 'anthropic' ? 'anthropic/claude-sonnet-4-6' : 'openai/gpt-5.5' };
    const progress = ['response', 'release', 'result', 'stop'];
    for (let status = ''; status !== 'completed'; ) {
      let progressed = false;
      const store = dyingStore(r.store, (kinds, { records }) => {
        if (progressed) return true;
        progressed =
          kinds.some((kind) => progress.includes(kind)) &&
          !records.some(({ data }) => data.outcome === 'cut');
        return false;
      });
      await using runner = r.another({ store });
      status = await runner
        .open('s', { repo: r.repo, contract })
        .then((session) => session.run('go').result)
        .then(
          ({ status }) => status,
          ({ code }) => code,
        );
      expect(['completed', 'store_failed']).toContain(status);
    }
    expect(effects.map(({ count }) => count() <= 1)).toEqual([true, true]);
    expect(r.provider.requests.map(({ step, refused }) => [step, refused])).toEqual(
      [0, 1, 2].map((step) => [step, undefined]),
    );
    const [first, second, third] = r.provider.requests.map(({ messages }) => messages);
    expect(second.slice(0, first.length)).toEqual(first);
    expect(third.slice(0, second.length)).toEqual(second);
  },
);

test('a store that refuses writes sends nothing, and is not a spent budget', async () => {
  const r = await rig([done]);
  await dieBefore(r, 'request');
  expect(r.provider.requests).toEqual([]);
});

test('a harness that dies is recovered, a bounded number of times', async () => {
  const effect = counter();
  const once = await rig(job(effect), {
    drivers: [
      mockDriver({ misbehave: ({ at, launch }) => (at === 'result' && launch === 1 ? 'crash' : undefined) }),
    ],
  });
  expect(await runOnce(once)).toMatchObject({ status: 'completed' });
  expect(effect.count()).toBe(1);
  expect((await once.runner.diff('s')).files).toMatchObject([{ path: 'one' }]);

  const always = await rig([done], {
    drivers: [mockDriver({ misbehave: ({ at }) => (at === 'request' ? 'crash' : undefined) })],
  });
  expect(await runOnce(always)).toMatchObject({ status: 'failed', error: { code: 'harness_crashed' } });
  expect(await always.records('s', 'launch')).toHaveLength(3);
});

test('a runner that keeps dying ends the session as failed', async () => {
  const r = await rig([done]);
  for (let death = 0; death < 6; death++) await dieBefore(r, 'launch');
  expect(await runOnce(r)).toMatchObject({ status: 'failed', error: { retryable: false } });
});

test('a harness that says it seeds and does not is stopped before anything is sent', async () => {
  const driver = mockDriver({ seeding: false });
  const r = await rig([done], {
    drivers: [{ ...driver, capabilities: { ...driver.capabilities, seeding: true } }],
  });
  await runOnce(r);
  const session = await r.runner.open('s');
  expect(await session.send('more').result).toMatchObject({
    status: 'failed',
    error: { code: 'protocol_parse' },
    requests: 1,
  });
});

test('an interrupted plain command is not run again', async () => {
  const effect = counter();
  const r = await rig([]);
  const dying = r.another({ store: dyingStore(r.store, (kinds) => kinds.includes('command')) });
  await expect(
    (await dying.open('s', { repo: r.repo, harness: false })).exec(effect.bump).result,
  ).rejects.toThrow();
  await dying.close();
  expect(await (await r.runner.open('s')).resume().result).toMatchObject({ status: 'failed' });
  expect(effect.count()).toBe(1);
});

test('a retried job gets its result again, and another prompt is an error', async () => {
  const r = await rig([done]);
  const first = await runOnce(r);
  expect(await runOnce(r)).toEqual(first);
  await expect(runOnce(r, {}, 'other')).rejects.toMatchObject({ code: 'invalid_config' });
});

test('a second worker is told who holds the session; with force it fences the first', async () => {
  const effect = counter();
  const gate = Promise.withResolvers();
  let asked = 0;
  const r = await rig(({ step }) =>
    step > 0 ? done : { ...sh(effect.bump), ...(asked++ === 0 && { waitFor: gate.promise }) },
  );
  const first = (await r.runner.open('s', { repo: r.repo })).send('go');
  await expect.poll(() => asked).toBe(1);
  await expect(r.another().open('s')).rejects.toMatchObject({
    code: 'held',
    message: expect.stringContaining(String(process.pid)),
  });
  const second = await r.another().open('s', { force: true });
  gate.resolve();
  await expect(first.result).rejects.toMatchObject({ code: 'fenced' });
  expect(await second.resume().result).toMatchObject({ status: 'completed' });
  expect(effect.count()).toBe(1);
});

test('what a dead process left is swept, and a closed session leaves nothing', async () => {
  const directory = tempDir();
  mkdirSync(join(directory, 'attempts/4194303-abcdef/work'), { recursive: true });
  await runOnce(await rig([done], { directory }));
  expect(readdirSync(join(directory, 'attempts'))).toEqual([]);
});
