import type { JsonObject, WireName } from '@terret/protocol';
import { createParser } from 'eventsource-parser';
import { wires } from '../src/port/wires/index.ts';
import type { ServerEvent, Wire, WireRequest } from '../src/port/wires/wire.ts';

const schema = { type: 'object', properties: { command: { type: 'string' } } };
const hello = [{ role: 'user', content: 'Hello' }];
const bodies: Record<WireName, JsonObject> = {
  anthropic: { max_tokens: 2000, messages: hello, tools: [{ name: 'sh', input_schema: schema }] },
  'openai-responses': { input: hello, tools: [{ type: 'function', name: 'sh', parameters: schema }] },
  'openai-chat': {
    messages: hello,
    tools: [{ type: 'function', function: { name: 'sh', parameters: schema } }],
  },
};

export const everyWire = Object.values(wires);

/** A small request with one tool, `sh`. */
export const requestOn = (wire: Wire, fields: JsonObject = {}): WireRequest =>
  wire.read(frozen({ model: 'test-model', ...bodies[wire.name], ...fields }));

/** Makes any later change to a value throw. */
export function frozen<T>(value: T): T {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

export function eventsIn(sse: string): ServerEvent[] {
  const events: ServerEvent[] = [];
  createParser({ onEvent: (event) => events.push(event) }).feed(sse);
  return events;
}

/** Runs a whole stream through a reader. Events are SSE text, or each event's JSON. */
export function readAll(
  wire: Wire,
  stream: string | ServerEvent[] | JsonObject[],
  request = requestOn(wire, { stream: true }),
) {
  const reader = wire.readStream(request);
  const pushed = (typeof stream === 'string' ? eventsIn(stream) : stream).map((event) =>
    reader.push({ data: typeof event.data === 'string' ? event.data : JSON.stringify(event) }),
  );
  const ending = reader.end();
  return {
    reader,
    ending,
    reply: ending.outcome === 'complete' ? ending.reply : undefined,
    forwarded: pushed.map((part) => part.forward).join(''),
    text: pushed.map((part) => part.text).join(''),
  };
}

/** Sends what the wire writes, and returns the response's text. */
export async function post(
  provider: { url: string; apiKey: string },
  wire: Wire,
  request: WireRequest,
): Promise<string> {
  const response = await fetch(provider.url + wire.path, {
    method: 'POST',
    headers: { ...wire.authorize(provider), 'content-type': 'application/json' },
    body: JSON.stringify(wire.write(frozen(request), { maxOutputTokens: 2000, cacheKey: 'session' })),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(wire.errorMessage(text));
  return text;
}
