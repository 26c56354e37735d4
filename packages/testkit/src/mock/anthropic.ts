import { type JsonObject, type Message, textOf } from '@terret/protocol';
import type { Client, Reply, VendorJson } from './client.ts';

function encodePart(part: Message['parts'][number]): JsonObject {
  switch (part.type) {
    case 'text':
      return { type: 'text', text: part.text };
    case 'image':
      return { type: 'image', source: { type: 'base64', media_type: part.mediaType, data: part.data } };
    case 'call': {
      const input = typeof part.input === 'string' ? { input: part.input } : part.input;
      return { type: 'tool_use', id: part.id, name: part.name, input };
    }
    case 'result':
      return {
        type: 'tool_result',
        tool_use_id: part.call,
        content: encodeParts(part.content),
        is_error: part.isError,
      };
  }
}

const encodeParts = (parts: Array<Message['parts'][number]>): JsonObject[] =>
  parts.filter((part) => part.type !== 'text' || part.text.trim()).map(encodePart);

/** The breakpoint moves to the end of each request, as a real harness's does. */
function withBreakpoint(history: VendorJson[]): JsonObject[] {
  const last = history.at(-1);
  if (!last) return history;
  const marked = { ...last.content.at(-1), cache_control: { type: 'ephemeral' } };
  return history.with(-1, { ...last, content: last.content.with(-1, marked) });
}

function decode(events: VendorJson[]): Reply | undefined {
  if (!events.some((event) => event.type === 'message_stop')) return undefined;
  const content = events
    .filter((event) => event.type === 'content_block_start')
    .map(({ index, content_block: block }) => {
      const deltas = events.filter((event) => event.type === 'content_block_delta' && event.index === index);
      const joined = (key: string): string => deltas.map(({ delta }) => delta[key] ?? '').join('');
      for (const key of ['text', 'thinking', 'signature']) if (key in block) block[key] += joined(key);
      const json = joined('partial_json');
      return json ? { ...block, input: JSON.parse(json) } : block;
    });
  return {
    items: content.length > 0 ? [{ role: 'assistant', content }] : [],
    text: textOf(content),
    calls: content
      .filter((block) => block.type === 'tool_use')
      .map(({ id, name, input }) => ({ id, name, input })),
  };
}

export const anthropic: Client = {
  path: '/v1/messages',
  headers: (token) => ({ 'x-api-key': token, 'anthropic-version': '2023-06-01' }),
  encode({ role, parts }) {
    const content = encodeParts(parts);
    return content.length > 0 ? [{ role, content }] : [];
  },
  body: ({ model, system, tools, history, limit }) => ({
    model,
    max_tokens: limit,
    system,
    tools: tools.map(({ name, description, inputSchema }) => ({
      name,
      description,
      input_schema: inputSchema,
    })),
    messages: withBreakpoint(history),
  }),
  decode,
};
