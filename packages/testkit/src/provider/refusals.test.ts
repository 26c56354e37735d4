import type { WireName } from '@terret/protocol';
import { describe, expect, test } from 'vitest';
import { post, wires } from '../../test/requests.ts';
import { startProvider } from './provider.ts';

const script = [{ reasoning: 'Hm.', text: 'Done.' }];
const user = (...content: object[]) => ({ role: 'user', content });
const assistant = (...content: object[]) => ({ role: 'assistant', content });
const text = (words: string, ttl?: string) => ({
  type: 'text',
  text: words,
  cache_control: ttl && { type: 'ephemeral', ttl },
});
const go = { role: 'user', content: 'Go' };

async function expectRefusal(wire: WireName, changes: object, cause: string, init?: RequestInit) {
  await using provider = await startProvider({ script, contextWindow: 1000 });
  const response = await post(provider, wire, changes, init);
  const error = { type: 'invalid_request_error', message: expect.stringContaining(cause) };
  expect(await response.json()).toMatchObject(
    wire === 'anthropic' ? { type: 'error', error } : { error: { ...error, param: null } },
  );
  expect([response.status, provider.bill.nano]).toEqual([400, 0]);
  expect(provider.requests[0]?.refused).toContain(cause);
}

describe.each(wires)('%s refuses', (wire) => {
  const saying = (content: string) => ({
    [wire === 'openai-responses' ? 'input' : 'messages']: [{ role: 'user', content }],
  });
  test('a lone surrogate', () => expectRefusal(wire, saying('\ud83d'), 'lone surrogate'));
  test('a prompt over the context window', () =>
    expectRefusal(wire, saying('a'.repeat(4004)), '1001 tokens'));
  test('malformed JSON', () => expectRefusal(wire, {}, 'not valid JSON', { body: '{' }));
});

describe('Anthropic Messages', () => {
  const call = (id = 'a') => ({ type: 'tool_use', id, name: 'x', input: {} });
  const result = (id = 'a') => ({ type: 'tool_result', tool_use_id: id, content: 'ok' });
  const after = (...messages: object[]) => ({ messages: [go, ...messages] });
  const thinking = (budget_tokens: number) => ({ thinking: { type: 'enabled', budget_tokens } });

  test.each([
    ['a call with no result', after(assistant(call(), call('b')), user(result())), 'immediately after: b'],
    ['a result with no call', after(user(result())), 'unexpected `tool_use_id`'],
    ['text before a result', after(assistant(call()), user(text('a'), result())), 'immediately after'],
    [
      'two results for a call',
      after(assistant(call()), user(result(), result())),
      'unexpected `tool_use_id`',
    ],
    ['a repeated id', after(assistant(call()), user(result()), assistant(call()), user(result())), 'unique'],
    ['a badly formed id', after(assistant(call('a|b')), user(result('a|b'))), 'messages.1.content.0.id'],
    ['a string as input', after(assistant({ ...call(), input: 'x' }), user(result())), 'content.0.input'],
    [
      'an empty error',
      after(assistant(call()), user({ ...result(), content: '', is_error: true })),
      'is_error',
    ],
    ['a call from the user', after(user(call())), 'only be in assistant'],
    ['a blank text block', after(user(text(' \n'))), 'non-empty'],
    ['an empty message', after(assistant(), go), 'must not be empty'],
    ['five breakpoints', after(user(...Array(5).fill(text('a', '5m')))), 'Found 5'],
    ['a long cache after a short one', after(user(text('a', '5m'), text('b', '1h'))), 'must not come after'],
    ['a badly formed tool name', { tools: [{ name: 'a.b' }] }, 'tools.0.name'],
    ['a repeated tool name', { tools: [{ name: 'a' }, { name: 'a' }] }, 'unique'],
    ['no output limit', { max_tokens: undefined }, 'max_tokens'],
    ['a small thinking budget', thinking(1023), 'budget_tokens'],
    ['a thinking budget at the limit', thinking(2000), 'must be greater'],
  ])('refuses %s', (_, changes, cause) => expectRefusal('anthropic', changes, cause));

  test('takes system messages in the history', async () => {
    await using provider = await startProvider({ script });
    const system = { role: 'system', content: 'A reminder.' };
    await post(provider, 'anthropic', after(system, assistant(call()), user(result()), system));
    expect(provider.requests[0]).toMatchObject({ step: 1, reply: { text: 'Done.' } });
  });

  test('takes its own reasoning back only unchanged, and only on its own wire', async () => {
    await using provider = await startProvider({ script });
    const { content } = (await (await post(provider, 'anthropic')).json()) as {
      content: [{ signature: string }];
    };
    const [block] = content;
    await post(provider, 'anthropic', after(assistant(block), go));
    await post(provider, 'anthropic', after(assistant({ ...block, thinking: 'Other.' }), go));
    await post(provider, 'openai-responses', {
      input: [go, { type: 'reasoning', summary: [], encrypted_content: block.signature }],
    });
    expect(provider.requests.slice(1).map((request) => request.refused)).toEqual([
      undefined,
      expect.stringContaining('Invalid `signature`'),
      expect.stringContaining('could not be verified'),
    ]);
  });
});

describe('OpenAI Responses', () => {
  const call = { type: 'function_call', call_id: 'a', name: 'x', arguments: '{}' };
  const output = { type: 'function_call_output', call_id: 'a', output: 'ok' };

  test.each([
    ['a call with no result', { input: [go, call] }, 'No tool output'],
    ['a result with no call', { input: [go, output] }, 'No tool call'],
    ['a repeated id', { input: [call, output, call, output] }, 'Duplicate'],
    ['a long id', { input: [{ ...call, call_id: 'a'.repeat(65) }] }, 'input.0.call_id'],
    ["another wire's item id", { input: [{ ...call, id: 'toolu_a' }, output] }, 'input.0.id'],
    ['a badly formed name', { input: [{ ...call, name: 'a b' }, output] }, 'input.0.name'],
    ["input text as the model's", { input: [assistant({ type: 'input_text', text: 'a' })] }, 'output_text'],
    ['a limit under 16', { max_output_tokens: 15 }, 'max_output_tokens'],
    ['a stored response', { previous_response_id: 'resp_a' }, 'not found'],
  ])('refuses %s', (_, changes, cause) => expectRefusal('openai-responses', changes, cause));
});

describe('OpenAI Chat', () => {
  const call = (id = 'a') => ({
    role: 'assistant',
    tool_calls: [{ id, function: { name: 'x', arguments: '{}' } }],
  });
  const result = { role: 'tool', tool_call_id: 'a', content: 'ok' };

  test.each([
    ['a message between a call and its result', { messages: [call(), go, result] }, 'None follows: a'],
    ['a result with no call', { messages: [go, result] }, 'must answer'],
    ['a long id', { messages: [call('a'.repeat(41))] }, 'tool_calls.0.id'],
    ['an empty assistant message', { messages: [{ role: 'assistant', content: null }] }, 'needs content'],
    ['stream options with no stream', { stream_options: {} }, 'stream_options'],
    ['two output limits', { max_tokens: 9, max_completion_tokens: 9 }, 'at the same time'],
  ])('refuses %s', (_, changes, cause) => expectRefusal('openai-chat', changes, cause));
});
