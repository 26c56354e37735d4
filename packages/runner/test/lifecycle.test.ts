import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mockDriver } from '@terret/testkit';
import { describe, expect, test } from 'vitest';
import { counter, dieBefore, done, resultTexts, rig, runOnce, sh, tempDir, userText } from './rig.ts';

/** A command that says when it has begun, and ends when it is told to. */
function latch() {
  const directory = tempDir();
  return {
    command: `touch ${directory}/begun; until [ -e ${directory}/go ]; do sleep 0.02; done; echo finished`,
    begun: () => expect.poll(() => existsSync(join(directory, 'begun'))).toBe(true),
    open: () => writeFileSync(join(directory, 'go'), ''),
  };
}

test('a further turn uses the live harness, under its own request cap', async () => {
  const r = await rig([done, done, sh('true'), done]);
  const session = await r.runner.open('s', { repo: r.repo });
  await session.warm();
  await session.send('one').result;
  expect(await session.send('two').result).toMatchObject({ status: 'completed', turns: 2 });
  expect(userText(r.last())).toBe('one\ntwo');
  expect(await r.records('s', 'launch')).toHaveLength(1);
  expect(await session.send('three', { maxRequests: 1 }).result).toMatchObject({
    status: 'budget_exhausted',
  });
});

test('the conversation survives a reopening with no turn, and an empty reply', async () => {
  const r = await rig(({ messages }) =>
    JSON.stringify(messages.at(-1)).includes('quiet') &&
    messages.length === 3 &&
    r.provider.requests.length === 2
      ? {}
      : done,
  );
  await runOnce(r, {}, 'first');
  const idle = await r.runner.open('s');
  await idle.warm();
  await idle.close();
  const session = await r.runner.open('s');
  expect(await session.send('quiet').result).toMatchObject({ status: 'completed', text: '' });
  expect(await session.send('last').result).toMatchObject({ status: 'completed', text: 'Done.' });
  expect(userText(r.last())).toMatch(/first[\s\S]*quiet[\s\S]*last/);
});

test('steering reaches the next request, from this process or another, and stays in the history', async () => {
  const call = latch();
  const r = await rig([sh(call.command), sh('true'), done]);
  const session = await r.runner.open('s', { repo: r.repo });
  const turn = session.send('go');
  await call.begun();
  await session.steer('Use tabs.');
  await r.another().steer('s', 'And hurry.');
  await expect.poll(() => r.records('s', 'message')).toHaveLength(2);
  call.open();
  await turn.result;
  for (const request of r.provider.requests.slice(1))
    expect(userText(request).trim()).toBe('go\nUse tabs.\nAnd hurry.');
  await expect(session.steer('late')).rejects.toMatchObject({ code: 'wrong_state' });
});

test('steering that comes during the answer keeps the turn open', async () => {
  const gate = Promise.withResolvers();
  const r = await rig([{ text: 'First.', waitFor: gate.promise }, done]);
  const session = await r.runner.open('s', { repo: r.repo });
  const turn = session.send('go');
  await expect.poll(() => r.provider.requests.length).toBe(1);
  await session.steer('Also this.');
  gate.resolve();
  expect(await turn.result).toMatchObject({ text: 'Done.', turns: 1 });
  expect(userText(r.last())).toBe('go\nAlso this.');
});

test('a pause lets the call in flight finish, and starts nothing new', async () => {
  const call = latch();
  const r = await rig([sh(`${call.command}; touch made`), done]);
  const session = await r.runner.open('s', { repo: r.repo });
  const turn = session.send('go');
  await call.begun();
  const paused = session.pause({ drainMs: 60_000 });
  call.open();
  await paused;
  expect(await turn.result).toMatchObject({ status: 'paused', requests: 1 });
  expect((await r.runner.diff('s')).files).toMatchObject([{ path: 'made' }]);
  expect(() => session.send('other')).toThrow(expect.objectContaining({ code: 'wrong_state' }));
  expect(await session.resume().result).toMatchObject({ status: 'completed', unknownCalls: [] });
  expect(resultTexts(r.last())).toEqual(['finished\n']);
});

test('a pause logs the response in flight, and releases it only on resume', async () => {
  const effect = counter();
  const gate = Promise.withResolvers();
  const r = await rig([{ ...sh(effect.bump), waitFor: gate.promise }, done]);
  const session = await r.runner.open('s', { repo: r.repo });
  const turn = session.send('go');
  await expect.poll(() => r.provider.requests.length).toBe(1);
  void session.pause();
  gate.resolve();
  expect(await turn.result).toMatchObject({ status: 'paused', steps: 1, estimatedUsd: 0 });
  expect(effect.count()).toBe(0);
  expect(await session.resume().result).toMatchObject({ status: 'completed', requests: 2 });
  expect(effect.count()).toBe(1);
});

test.each(['its signal', 'another process'])(
  'a turn cancelled by %s is never resumed, and the next goes on from it',
  async (how) => {
    const call = latch();
    const r = await rig([sh(call.command), done]);
    const session = await r.runner.open('s', { repo: r.repo });
    const controller = new AbortController();
    const turn = session.send('go', { signal: controller.signal });
    await call.begun();
    if (how === 'its signal') controller.abort();
    else expect(await r.another().cancel('s')).toMatchObject({ status: 'cancelled' });
    expect(await turn.result).toMatchObject({ status: 'cancelled' });
    expect(await session.resume().result).toMatchObject({ status: 'cancelled', requests: 1 });
    expect(await session.send('next').result).toMatchObject({ status: 'completed' });
    expect(resultTexts(r.last())[0]).toContain('interrupted');
  },
);

test('cancelling a crashed session withdraws its unreleased calls', async () => {
  const effect = counter();
  const r = await rig([sh(effect.bump), done]);
  await dieBefore(r, 'release');
  expect(await r.runner.cancel('s')).toMatchObject({ status: 'cancelled' });
  await (await r.runner.open('s')).send('next').result;
  expect(effect.count()).toBe(0);
  expect(resultTexts(r.last())[0]).toContain('did not run');
});

test('closing leaves a running turn resumable, and destroying removes the session', async () => {
  const call = latch();
  const r = await rig([sh(call.command), done]);
  const session = await r.runner.open('s', { repo: r.repo });
  const turn = session.send('go');
  await call.begun();
  expect(() => session.send('again')).toThrow(expect.objectContaining({ code: 'wrong_state' }));
  await session.close();
  expect(await turn.result).toMatchObject({ status: 'paused' });
  expect(() => session.resume()).toThrow(expect.objectContaining({ code: 'session_closed' }));
  await (await r.runner.open('s')).destroy();
  await expect(r.runner.open('s')).rejects.toMatchObject({ code: 'not_found' });
});

describe.each([true, false])('compaction (seeding: %s)', (seeding) => {
  const script = (replies) => {
    let next = 0;
    return (request) =>
      /summar/i.test(userText({ messages: request.messages.slice(-1) })) &&
      !userText(request).includes('THE-SUMMARY')
        ? { text: 'THE-SUMMARY' }
        : replies[next++];
  };

  test('by hand covers the reopened history, and lasts past the process', async () => {
    const r = await rig(script([sh('echo OLD-RESULT'), done, done]), { drivers: [mockDriver({ seeding })] });
    await runOnce(r);
    const session = await r.runner.open('s');
    await session.compact({ instructions: 'Keep the names.' });
    expect(JSON.stringify(r.last().messages)).toMatch(/OLD-RESULT[\s\S]*Keep the names/);
    await session.close();
    expect(await r.records('s', 'compaction')).toMatchObject([
      { summary: expect.stringContaining('THE-SUMMARY'), manual: true },
    ]);
    await (await r.runner.open('s')).send('next').result;
    expect(userText(r.last())).toContain('THE-SUMMARY');
    expect(JSON.stringify(r.last().messages)).not.toContain('OLD-RESULT');
  });

  test('in mid-turn replaces the conversation, and a crash after it recovers', async () => {
    let compactions = 0;
    const r = await rig(script([sh('echo OLD-RESULT; touch made'), sh('echo NEW-RESULT'), done]), {
      drivers: [mockDriver({ seeding, compactWhen: () => compactions++ === 0 })],
    });
    await dieBefore(r, 'release', { nth: 2 });
    expect(await runOnce(r)).toMatchObject({ status: 'completed', steps: 3 });
    expect(userText(r.last())).toContain('THE-SUMMARY');
    expect(resultTexts(r.last())).toEqual(['NEW-RESULT\n']);
    expect((await r.runner.diff('s', { step: 1 })).files).toMatchObject([{ path: 'made' }]);
  });
});

test('steering that reaches the store just after the turn completes is refused, not dropped', async () => {
  const call = latch();
  const r = await rig([sh(call.command), done]);
  const turn = (await r.runner.open('s', { repo: r.repo })).send('go');
  await call.begun();
  const post = async (...mail) => {
    call.open();
    await turn.result;
    return r.store.post(...mail);
  };
  const store = new Proxy(r.store, {
    get: (target, key) => (key === 'post' ? post : target[key].bind(target)),
  });
  await expect(r.another({ store }).steer('s', 'Late.')).rejects.toMatchObject({ code: 'wrong_state' });
});
