import { join } from 'node:path';
import { createRegistry } from '@terret/harness-core';
import { expect, test } from 'vitest';
import { launch } from '../test/fixture.ts';
import { acp } from './index.ts';

const base = {
  command: process.execPath,
  args: [join(import.meta.dirname, '../test/agent.ts'), '{{home}}/.fake/settings'],
  env: { KEY: '{{ token }}' },
  files: { '.fake/settings': '{{url}}/v1 {{model}}' },
  wire: 'openai-chat',
};
const decode = (config) =>
  createRegistry({ drivers: [acp], sandboxes: [] }).driver({ kind: 'acp', ...base, ...config });
const instanceOf = (config) => acp.createInstance(decode(config).config);
const reports = (events) => events.map((event) => JSON.parse(event.content[0].text));

test('an agent gets its placeholders filled, its instructions once, and its permissions allowed', async () => {
  const { say, events, provider, sandbox } = await launch(instanceOf(), { instructions: 'Use tabs.' });
  await say('One');
  await say('Two');
  expect(events[0]).toMatchObject({ type: 'result', call: 'c1', isError: false });
  expect(reports(events)).toMatchObject([
    {
      said: ['Use tabs.', 'One'],
      outcome: { optionId: 'yes' },
      key: provider.apiKey,
      file: `${sandbox.modelPort.url}/v1 claude-sonnet-4-6`,
    },
    { said: ['Two'] },
  ]);
});

test('an agent that is pointed at the instructions file gets its prompt alone', async () => {
  const instance = instanceOf({ args: [base.args[0], '{{instructions}}'] });
  const { say, events } = await launch(instance, { instructions: 'Use tabs.' });
  await say('One');
  expect(reports(events)).toMatchObject([{ said: ['One'], file: 'Use tabs.' }]);
});

test.each([
  ['crash', 'harness_crashed', /code 3: Out of memory/],
  ['refuse', 'provider_error', /No money left/],
])('an agent told to %s fails the turn with %s and its reason', async (prompt, code, reason) => {
  const { say } = await launch(instanceOf());
  await expect(say(prompt)).rejects.toMatchObject({ code, message: expect.stringMatching(reason) });
});

test('an abort ends a turn that the agent never answers', async () => {
  const { session } = await launch(instanceOf());
  const stop = new AbortController();
  const turn = session.runTurn({ prompt: 'hang', signal: stop.signal });
  stop.abort();
  await expect(turn).rejects.toMatchObject({ code: 'aborted' });
});

test.each([
  ['speaks another version', { args: [...base.args, '2'] }, 'version_unsupported', /v2/],
  ['is not installed', { command: 'no-such-agent' }, 'harness_crashed', /no-such-agent.*127/],
])('an agent that %s fails to open', async (_, config, code, reason) => {
  await expect(launch(instanceOf(config))).rejects.toMatchObject({
    code,
    message: expect.stringMatching(reason),
  });
});

test('the config decides the wire, the host tools and what each call and request is', () => {
  const tools = { run: { kind: 'shell', from: 'line' }, save: { kind: 'edit', from: 'files' } };
  const { driver } = decode({ tools, hostToolPrefix: 'host_', compactionPrompt: 'Summarise' });
  expect(driver.capabilities).toMatchObject({ wires: ['openai-chat'], hostTools: true });
  expect(decode().driver.capabilities.hostTools).toBe(false);
  expect(driver.hostToolName('lookup')).toBe('host_lookup');
  const traits = (name, input) => driver.classifyCall({ id: 'a', name, input });
  expect(traits('run', { line: 'ls' })).toEqual({ kind: 'shell', command: 'ls' });
  expect(traits('run', null)).toEqual({ kind: 'shell' });
  expect(traits('save', { files: ['a', 'b'] })).toEqual({ kind: 'edit', paths: ['a', 'b'] });
  expect(traits('save', { files: ['a', 1] })).toEqual({ kind: 'edit' });
  expect(traits('constructor', {})).toEqual({ kind: 'other' });
  const thread = (system, toolNames) => driver.classifyRequest({ system, toolNames, headers: {} });
  expect([thread('Summarise this', []), thread('Name this', []), thread('Code', ['run'])]).toEqual([
    'compaction',
    'auxiliary',
    'main',
  ]);
});

test.each([
  [{ env: { KEY: '{{tokn}}' } }, /env: KEY: has an unknown placeholder/],
  [{ files: { 'a/../../b': '' } }, /relative to HOME/],
  [{ command: 'agent --acp' }, /arguments in `args`/],
])('the config %j is refused with its cause', (config, cause) => {
  expect(() => decode(config)).toThrow(cause);
});
