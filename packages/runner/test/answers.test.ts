import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { mockDriver } from '@terret/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { dieBefore, done, resultTexts, rig, runOnce, sh, userText } from './rig.ts';

const cutOff = (text) => ({ text, usage: { output: 100_000 } });

test('an answer that the output limit cut off is continued', async () => {
  const r = await rig([cutOff('The first half, '), { text: 'and the second.' }]);
  expect(await runOnce(r)).toMatchObject({ status: 'completed', text: 'The first half, and the second.' });
  expect(userText(r.last())).toContain('output limit');
});

test('an answer that is cut off again and again has failed', async () => {
  const r = await rig([cutOff('More. ')]);
  expect(await runOnce(r)).toMatchObject({ status: 'failed', steps: 3, error: { retryable: false } });
});

test('an answer that the budget cut off has not completed', async () => {
  const r = await rig([cutOff('The first half')]);
  expect(await runOnce(r, { contract: { budget: 0.05 } })).toMatchObject({ status: 'budget_exhausted' });
});

test('a refusal has failed', async () => {
  const r = await rig([{ text: 'I will not.' }]);
  const refusing = createServer(async (request, response) => {
    const { url, headers } = request;
    const answer = await fetch(r.provider.url + url, {
      method: 'POST',
      headers,
      body: await buffer(request),
    });
    response.setHeader('content-type', 'text/event-stream');
    response.end((await answer.text()).replace('end_turn', 'refusal'));
  });
  await once(refusing.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void refusing.close());
  const anthropic = { baseUrl: `http://127.0.0.1:${refusing.address().port}`, apiKey: r.provider.apiKey };
  const session = await r.another({ providers: { anthropic } }).open('s', { repo: r.repo });
  expect(await session.send('go').result).toMatchObject({
    status: 'failed',
    text: 'I will not.',
    error: { message: expect.stringContaining('refused'), retryable: false },
  });
});

test('a model that reuses an odd call id keeps each result with its call, through a denial and a crash', async () => {
  const call = (shell) => ({ calls: [{ id: 'functions.bash:0', shell }] });
  const r = await rig([call('git push'), call('echo two'), call('echo three'), sh('true'), done], {
    drivers: [mockDriver({ wires: ['openai-chat'] })],
  });
  const contract = { model: 'openai/gpt-5.5', rules: [{ deny: 'shell', match: 'git *' }] };
  await dieBefore(r, 'request', { contract, nth: 4 });
  expect(await runOnce(r)).toMatchObject({ status: 'completed' });
  expect(resultTexts(r.last()).slice(0, 3)).toEqual([expect.stringContaining('denied'), 'two\n', 'three\n']);
});
