import { expect, test } from 'vitest';
import { aiSdkDriver } from './index.ts';

const { signal } = new AbortController();
const tokens = { inputTokens: {}, outputTokens: {} };
const finishReason = { unified: 'stop' };
const finish = [
  { type: 'finish-step', finishReason, usage: tokens },
  { type: 'finish', finishReason, totalUsage: tokens },
];
const call = (toolCallId, toolName, rest) => ({
  type: 'tool-call',
  toolCallId,
  toolName,
  input: '{}',
  ...rest,
});

/** A session on a harness whose every turn is `play`, in a sandbox that only notes what it is asked. */
async function open(play, { binding = {}, ...overrides } = {}) {
  const seen = { paths: [], events: [], destroyed: 0, submitted: Promise.withResolvers() };
  const harness = {
    specificationVersion: 'harness-v1',
    harnessId: 'acme',
    builtinTools: {},
    getBootstrap: async () => ({
      ...{ harnessId: 'acme', bootstrapDir: '.acme', commands: [] },
      files: [{ path: '.acme/bridge.js', content: '' }],
    }),
    async doStart(start) {
      seen.start = start;
      return {
        doPromptTurn: async (turn) => ({ done: play(turn, seen), submitToolResult: seen.submitted.resolve }),
        doDestroy: async () => seen.destroyed++,
      };
    },
  };
  const sandbox = {
    defaultWorkingDirectory: '/workspace',
    homeDirectory: '/home/agent',
    readTextFile: async () => null,
    writeTextFile: async ({ path }) => seen.paths.push(path),
    async run({ env }) {
      seen.paths.push(...Object.values(env));
      return { exitCode: 0 };
    },
  };
  const driver = aiSdkDriver({ bind: () => ({ harness, ...binding }) });
  const session = await driver.createInstance({}).open({
    ...{
      sandbox,
      signal,
      builtinTools: true,
      conversation: [],
      skills: [],
      hostTools: [],
      hostToolNames: [],
    },
    emit: (event) => seen.events.push(event),
    ...overrides,
  });
  return { session, seen, say: (turn) => session.runTurn({ prompt: 'Hello', signal, ...turn }) };
}

test('the harness works in the workspace, and every file of its own is under HOME', async () => {
  const { seen } = await open();
  expect(seen.start.sessionWorkDir).toBe('/workspace');
  expect(seen.paths).toContain('/home/agent/.acme/bridge.js');
  expect(seen.paths.filter((path) => !path.startsWith('/home/agent/'))).toEqual([]);
});

test('a conversation resumes the state that its seed returns, and a new session has none', async () => {
  const binding = { seed: async ({ sessionId }) => ({ file: sessionId }) };
  const { seen } = await open(undefined, { binding, conversation: [{ role: 'user', parts: [] }] });
  expect(seen.start.resumeFrom.data).toEqual({ file: seen.start.sessionId });
  expect((await open(undefined, { binding })).seen.start.resumeFrom).toBeUndefined();
});

test('a result is reported before its batch ends, and an abort does not wait for the harness', async () => {
  const { say, seen } = await open(async ({ emit }) => {
    for (const id of ['a', 'b']) emit(call(id, 'bash', { providerExecuted: true, stepToolCallCount: 2 }));
    emit({ type: 'tool-result', toolCallId: 'b', toolName: 'bash', result: { code: 1 }, isError: true });
    await new Promise(() => {});
  });
  const stop = new AbortController();
  const turn = say({ signal: stop.signal });
  const content = [{ type: 'text', text: '{"code":1}' }];
  await expect.poll(() => seen.events).toEqual([{ type: 'result', call: 'b', content, isError: true }]);
  stop.abort();
  await expect(turn).rejects.toMatchObject({ code: 'aborted' });
});

test('a host tool is claimed with no id when the harness made its id up', async () => {
  const claimed = [];
  const play = async ({ emit }, { submitted }) => {
    emit(call('made-up', 'lookup'));
    await submitted.promise;
    finish.forEach(emit);
  };
  const { say, seen } = await open(play, {
    binding: { callId: ({ id, isHostTool }) => (isHostTool ? undefined : id) },
    hostTools: [{ name: 'lookup', description: '', inputSchema: { type: 'object' } }],
    async callHostTool(claim) {
      claimed.push(claim);
      return { content: [{ type: 'text', text: 'Found' }, { type: 'image' }], isError: false };
    },
  });
  await say();
  expect(claimed).toEqual([{ id: undefined, name: 'lookup', input: {} }]);
  expect((await seen.submitted.promise).output).toMatch(/^Found\n.*image/);
});

test.each([
  [
    'reports an error',
    'provider_error',
    async ({ emit }) => emit({ type: 'error', error: new Error('402') }),
  ],
  ['dies', 'harness_crashed', () => Promise.reject(new Error('gone'))],
  ['ends with no answer', 'harness_crashed', async () => {}],
])('a harness that %s fails the turn with %s, and closes once', async (_, code, play) => {
  const { say, session, seen } = await open(play);
  await expect(say()).rejects.toMatchObject({ code });
  await Promise.all([session.close(), session.close()]);
  expect(seen.destroyed).toBe(1);
});

test('an effort that the harness cannot set is refused', async () => {
  const { say } = await open();
  await expect(say({ effort: 'high' })).rejects.toMatchObject({ code: 'capability_unsupported' });
});
