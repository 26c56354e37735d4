import { describe, expect, test } from 'vitest';
import { bodies, post, wires } from '../../test/requests.ts';
import { startProvider } from './provider.ts';
import type { ScriptedCall } from './script.ts';

const done = [{ text: 'Done.' }];
const user = (content: unknown) => ({ role: 'user', content });
const assistant = (content: unknown) => ({ role: 'assistant', content });
const marked = (text: string, ttl = '5m') => ({
  type: 'text',
  text,
  cache_control: { type: 'ephemeral', ttl },
});

describe('the bill', () => {
  test('prices each kind of token at its own rate', async () => {
    const usage = { input: 10, cacheWrite: 10_000, cacheWrite1h: 8000, cacheRead: 50_000, output: 400 };
    await using provider = await startProvider({ script: [{ text: 'Done.', usage }] });
    const response = await post(provider, 'anthropic');
    expect(await response.json()).toMatchObject({
      usage: { cache_creation: { ephemeral_5m_input_tokens: 2000, ephemeral_1h_input_tokens: 8000 } },
    });
    expect(provider.bill).toEqual({
      nano: 76_530_000,
      usd: 0.07653,
      usage: { input: 10, cacheWrite: 10_000, cacheRead: 50_000, output: 400 },
    });
  });

  test('takes a price for each model', async () => {
    await using provider = await startProvider({
      script: [{ usage: { input: 1, output: 0 } }],
      price: (model) => ({ inputUsdPerMTok: model.length, outputUsdPerMTok: 0 }),
    });
    for (const model of ['a', 'bb']) await post(provider, 'anthropic', { model });
    expect(provider.requests.map((request) => request.costNano)).toEqual([1000, 2000]);
  });

  test('has a request whose client hung up before any reply', async () => {
    const client = new AbortController();
    const gone = Promise.withResolvers<void>();
    await using provider = await startProvider({
      async script() {
        client.abort();
        await gone.promise;
        return { text: 'Too late.' };
      },
    });
    await expect(post(provider, 'anthropic', { stream: true }, { signal: client.signal })).rejects.toThrow();
    gone.resolve();
    await expect.poll(() => provider.bill.nano, { timeout: 20_000 }).toBeGreaterThan(0);
  });
});

describe.each(wires)('on %s', (wire) => {
  const { limitKey, lengthStop, endEvent } = bodies[wire];

  test('a reply stops at the output limit, and loses its calls', async () => {
    await using provider = await startProvider({
      script: [{ text: `a${'🙂'.repeat(99)}`, calls: [{ name: 'x', input: {} }] }],
    });
    expect(await (await post(provider, wire, { [limitKey]: 16 })).json()).toMatchObject(lengthStop);
    expect(provider.requests[0]).toMatchObject({
      reply: { text: `a${'🙂'.repeat(15)}`, calls: [] },
      usage: { output: 16 },
    });
  });

  test('a reply can use the whole limit', async () => {
    await using provider = await startProvider({ script: [{ text: 'Done.', useWholeLimit: true }] });
    await post(provider, wire, { [limitKey]: 5000 });
    expect(provider.requests[0]).toMatchObject({ reply: { stop: 'end' }, usage: { output: 5000 } });
  });

  test('a stream waits between its content and its end', async () => {
    const gate = Promise.withResolvers<void>();
    await using provider = await startProvider({ script: [{ text: 'Partial', waitFor: gate.promise }] });
    let seen = '';
    for await (const chunk of (await post(provider, wire, { stream: true })).body ?? []) {
      const early = !seen.includes('Partial');
      seen += Buffer.from(chunk).toString();
      if (early) expect(seen).not.toContain(endEvent);
      if (seen.includes('Partial')) gate.resolve();
    }
    expect(seen).toContain(endEvent);
  });

  test('a silent response is billed, and ends only when the provider closes', async () => {
    await using provider = await startProvider({ script: [{ text: 'Partial', fault: 'silence' }] });
    const response = await post(provider, wire);
    expect([response.status, provider.bill.usage.output]).toEqual([200, 2]);
    await provider.close();
    await expect(response.text()).rejects.toThrow();
  });

  test('a scripted error is free, and carries its headers and a request id', async () => {
    const error = { status: 429, message: 'Slow down', type: 'slow', headers: { 'retry-after': '7' } };
    await using provider = await startProvider({ script: [{ error }] });
    const response = await post(provider, wire);
    expect([response.status, response.headers.get('retry-after'), provider.bill.nano]).toEqual([429, '7', 0]);
    expect(response.headers.get(wire === 'anthropic' ? 'request-id' : 'x-request-id')).toMatch(/^req_/);
    expect(await response.json()).toMatchObject({ error: { type: 'slow', message: 'Slow down' } });
  });

  test('a wrong key is refused, unless the check is off', async () => {
    await using strict = await startProvider({ script: done });
    await using open = await startProvider({ script: done, requireKey: false });
    expect((await post(strict, wire, {}, { headers: { 'x-api-key': 'other' } })).status).toBe(401);
    expect((await post(open, wire, {}, { headers: {} })).status).toBe(200);
  });
});

describe('the prompt cache', () => {
  const page = 'a'.repeat(400);
  async function usagesOf(wire: (typeof wires)[number], ...requests: object[]) {
    await using provider = await startProvider({ script: done });
    for (const request of requests) await post(provider, wire, request);
    return provider.requests.map(({ usage }) => [usage?.input, usage?.cacheRead, usage?.cacheWrite]);
  }
  const first = { messages: [user([marked(page)])] };

  test('is read when the breakpoint moves on and the content becomes a string', async () => {
    const next = {
      messages: [user(page), assistant(page), user([marked(page), { type: 'text', text: page }])],
    };
    expect(await usagesOf('anthropic', first, next)).toEqual([
      [0, 0, 100],
      [100, 100, 200],
    ]);
  });

  test.each([
    ['no breakpoint', { messages: [user(page)] }],
    ['another system prompt', { ...first, system: 'New.' }],
    ['another model', { ...first, model: 'other' }],
    ['another thinking budget', { ...first, thinking: { type: 'enabled', budget_tokens: 1024 } }],
    [
      'a breakpoint too far on',
      { messages: [user(page), ...Array(19).fill(user('more')), user([marked('end')])] },
    ],
  ])('is missed with %s', async (_, next) => {
    expect((await usagesOf('anthropic', first, next))[1]?.[1]).toBe(0);
  });

  test('needs no breakpoint on OpenAI, and stops at the first difference', async () => {
    const chat = (last: string) => ({ messages: [user(page), assistant(last), user(page)] });
    expect(await usagesOf('openai-chat', chat('aaaa'), chat('bbbb'))).toEqual([
      [201, 0, 0],
      [101, 100, 0],
    ]);
  });
});

describe('a script', () => {
  async function callFor(call: ScriptedCall, name: string, ...keys: string[]) {
    await using provider = await startProvider({ script: [{ calls: [call] }] });
    const properties = Object.fromEntries(keys.map((key) => [key, {}]));
    await post(provider, 'anthropic', { tools: [{ name, input_schema: { type: 'object', properties } }] });
    return provider.requests[0]?.reply?.calls[0] ?? provider.requests[0]?.refused;
  }
  const write = { write: { path: 'a', content: 'b' } };

  test.each<[ScriptedCall, string, string[], object]>([
    [{ shell: 'ls' }, 'bash', ['description'], { command: 'ls', description: expect.any(String) }],
    [{ shell: 'ls' }, 'shell_command', [], { command: 'ls' }],
    [{ shell: 'ls' }, 'shell', [], { command: ['bash', '-lc', 'ls'] }],
    [write, 'Write', ['file_path'], { file_path: 'a', content: 'b' }],
    [write, 'write', ['filePath'], { filePath: 'a', content: 'b' }],
    [write, 'exec_command', [], { cmd: expect.stringContaining("printf %s 'b' > 'a'") }],
    [{ name: 'deploy', input: { to: 'x' } }, 'mcp__host__deploy', [], { to: 'x' }],
  ])('words %j for the declared tool %s', async (call, name, keys, input) => {
    expect(await callFor(call, name, ...keys)).toEqual({ id: expect.stringMatching(/^toolu_/), name, input });
  });

  test('says so when there is no shell tool', async () => {
    expect(await callFor({ shell: 'ls' }, 'Read')).toContain('declares no shell tool. It has: Read.');
  });

  test('gives a retry the same reply under new call ids, and names its own end', async () => {
    await using provider = await startProvider({ script: [{ calls: [{ name: 'x', input: {} }] }] });
    await post(provider, 'anthropic');
    await post(provider, 'anthropic');
    await post(provider, 'anthropic', { messages: [user('a'), assistant('b'), user('c')] });
    const [first, retry, beyond] = provider.requests;
    expect(retry?.reply?.calls).toEqual([
      { id: expect.not.stringContaining(first?.reply?.calls[0]?.id ?? ''), name: 'x', input: {} },
    ]);
    expect(beyond?.refused).toContain('reply 2 was asked for');
  });

  test('that throws fails its request with the cause', async () => {
    await using provider = await startProvider({ script: () => Promise.reject(new Error('Oops')) });
    expect(await (await post(provider, 'anthropic')).text()).toContain('The script failed: Oops');
  });
});
