// Run inside a project that has only the kernel: the port books a request, and refuses one past the cap.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { openPort, reportSpend, sqliteStore } from '@terret/kernel';

const model = 'claude-sonnet-4-6';
const keys = [];
await using provider = createServer((request, response) => {
  keys.push(request.headers['x-api-key']);
  request.resume();
  const reply = { role: 'assistant', content: [{ type: 'text', text: 'Hello.' }], stop_reason: 'end_turn' };
  const usage = { input_tokens: 10, output_tokens: 100 };
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify({ id: 'msg_1', type: 'message', model, ...reply, usage }));
}).listen(0, '127.0.0.1');
await once(provider, 'listening');

await using store = sqliteStore('spend.db');
await using port = await openPort({
  store,
  providers: { anthropic: { apiKey: 'made-up', baseUrl: `http://127.0.0.1:${provider.address().port}` } },
  contract: { budget: 0.1 },
});
const ask = (content) =>
  fetch(`${port.url}/v1/messages`, {
    method: 'POST',
    headers: { 'x-api-key': port.token, 'content-type': 'application/json' },
    body: JSON.stringify({ model, max_tokens: 100, messages: [{ role: 'user', content }] }),
  });

assert.equal((await (await ask('Hi.')).json()).content[0].text, 'Hello.');
assert.equal((await ask('Far too much. '.repeat(20_000))).status, 402);
assert.deepEqual(keys, ['made-up']);
assert.equal((await reportSpend(store, { by: 'model' }))[0].spentUsd, 0.00153);
