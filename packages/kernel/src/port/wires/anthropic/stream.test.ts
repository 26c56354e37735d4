import { expect, test } from 'vitest';
import { readAll } from '../../../../test/wire-rig.ts';
import { anthropic as wire } from './index.ts';

const start = (message = {}) => ({
  type: 'message_start',
  message: { model: 'main', content: [], usage: { input_tokens: 10, output_tokens: 1 }, ...message },
});
const block = (index, content_block, ...deltas) => [
  { type: 'content_block_start', index, content_block },
  ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
  { type: 'content_block_stop', index },
];
const text = (index, words) => block(index, { type: 'text', text: '' }, { type: 'text_delta', text: words });
const call = (index, id, partial_json, type = 'tool_use') =>
  block(index, { type, id, name: 'sh', input: {} }, { type: 'input_json_delta', partial_json });
const end = (stop_reason, usage = {}) => [
  { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 400, ...usage } },
  { type: 'message_stop' },
];

test("the last text block's end waits for the release", () => {
  const { forwarded, reader } = readAll(wire, [
    start(),
    ...text(0, 'a'),
    ...text(1, 'b'),
    ...end('end_turn'),
  ]);
  expect(forwarded.match(/event: content_block_stop/g)).toHaveLength(1);
  expect(reader.release(new Set())).toMatch(/^event: content_block_stop/);
});

test('later counts replace earlier ones, and the split and tier come from the first event', () => {
  const cache_creation = { ephemeral_5m_input_tokens: 2000, ephemeral_1h_input_tokens: 8000 };
  const usage = {
    input_tokens: 10,
    output_tokens: 1,
    cache_creation,
    service_tier: 'priority',
    inference_geo: 'us',
  };
  const last = {
    input_tokens: null,
    cache_creation_input_tokens: 10_300,
    cache_read_input_tokens: 50_000,
    server_tool_use: { web_search_requests: 2, web_fetch_requests: 0 },
  };
  expect(readAll(wire, [start({ usage }), ...end('end_turn', last)]).ending.bill).toEqual({
    passes: [{ input: 10, cacheRead: 50_000, cacheWrite: 10_300, cacheWrite1h: 8000, output: 400 }],
    tiers: ['priority', 'region:us'],
    serverTools: { web_search: 2 },
  });
});

test('every iteration is billed once, at its own model', () => {
  const iterations = [
    { type: 'compaction', input_tokens: 60_000, output_tokens: 500 },
    { type: 'advisor_message', model: 'wiser', input_tokens: 700, output_tokens: 70 },
    { type: 'message', model: 'main', input_tokens: 10, output_tokens: 400 },
  ];
  const { passes } = readAll(wire, [start(), ...end('end_turn', { iterations })]).ending.bill;
  expect(passes.map(({ input, model }) => [input, model])).toEqual([
    [60_000, undefined],
    [700, 'wiser'],
    [10, undefined],
  ]);
});

test("the provider's own tools stream through and are no calls", () => {
  const { reply, forwarded } = readAll(wire, [
    start(),
    ...call(0, 'srv', '{"a":1}', 'server_tool_use'),
    ...text(1, 'b'),
    ...end('end_turn'),
  ]);
  expect(reply.calls).toEqual([]);
  expect(reply.items[0].content[0].input).toEqual({ a: 1 });
  expect(forwarded).toContain('server_tool_use');
});

test('a call that the limit cut off is in neither the release nor the history', () => {
  const { reply, reader } = readAll(wire, [
    start(),
    ...call(0, 'whole', ''),
    ...call(1, 'cut', '{"command":"rm'),
    ...end('max_tokens'),
  ]);
  expect(reply.calls).toEqual([{ id: 'whole', name: 'sh', input: {} }]);
  expect(JSON.stringify(reply) + reader.release(new Set())).not.toContain('cut');
});

test.each([
  ['max_tokens', 'length', block(0, { type: 'thinking', thinking: 'Hmm', signature: '' })],
  ['refusal', 'refusal', call(0, 'a', '{}')],
  ['end_turn', 'end', text(0, '\n')],
])('a reply with nothing to send back has no items: %s', (reason, stop, events) => {
  expect(readAll(wire, [start(), ...events, ...end(reason)]).reply).toMatchObject({
    items: [],
    calls: [],
    stop,
  });
});

test('a call that arrives inside the first event is gated', () => {
  const content = [{ type: 'tool_use', id: 'early', name: 'sh', input: {} }];
  const { forwarded, reply, reader } = readAll(wire, [
    start({ content, stop_reason: 'tool_use' }),
    { type: 'message_stop' },
  ]);
  expect(forwarded).not.toContain('early');
  expect(reply.calls).toHaveLength(1);
  expect(reader.release(new Set(['early']))).toContain('denied_by_policy');
});

test('an unknown block that could be a call fails the response, which is still billed', () => {
  const { forwarded, ending } = readAll(wire, [
    start(),
    ...call(0, 'odd', '{}', 'device_action'),
    ...end('tool_use'),
  ]);
  expect(forwarded).not.toContain('odd');
  expect(ending).toMatchObject({ outcome: 'failed', bill: { passes: [{ output: 400 }] } });
});

test("an error after HTTP 200 fails with the provider's words and no bill", () => {
  const error = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };
  expect(readAll(wire, [start(), error]).ending).toEqual({
    outcome: 'failed',
    message: 'Overloaded (overloaded_error)',
    status: 529,
  });
});
