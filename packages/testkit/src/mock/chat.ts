import { type Content, type JsonObject, type Message, textOf } from '@terret/protocol';
import { readArguments, writeArguments } from '../provider/wires/openai.ts';
import { bearer, type Client, dataUrl, type Reply, type VendorJson } from './client.ts';

function encode(message: Message): JsonObject[] {
  if (message.role === 'assistant') {
    const calls = message.parts
      .filter((part) => part.type === 'call')
      .map(({ id, name, input }) => ({
        id,
        type: 'function',
        function: { name, arguments: writeArguments(input) },
      }));
    const content = textOf(message.parts);
    return [
      {
        role: 'assistant',
        ...(calls.length > 0 ? { content: content || null, tool_calls: calls } : { content }),
      },
    ];
  }
  const results = [...message.parts].filter((part) => part.type === 'result');
  // A tool message holds only text, so a result's images follow as the user's.
  const content = message.parts
    .flatMap(
      (part): Content =>
        part.type === 'result' ? part.content.filter(({ type }) => type === 'image') : [part],
    )
    .map((part) => (part.type === 'text' ? part : { type: 'image_url', image_url: { url: dataUrl(part) } }));
  return [
    ...results.map((result) => ({
      role: 'tool',
      tool_call_id: result.call,
      content: textOf(result.content),
    })),
    ...(content.length > 0 ? [{ role: message.role, content }] : []),
  ];
}

function decode(events: VendorJson[]): Reply | undefined {
  const choices = events.flatMap((event) => event.choices ?? []);
  if (!choices.some((choice) => choice.finish_reason)) return undefined;
  const text = choices.map(({ delta }) => delta?.content ?? '').join('');
  const pieces = choices.flatMap(({ delta }) => delta?.tool_calls ?? []);
  const calls = [...Map.groupBy(pieces, (piece) => piece.index).values()].map((group) => ({
    id: group[0].id,
    name: group[0].function.name,
    input: readArguments(group.map((piece) => piece.function?.arguments ?? '').join('')),
  }));
  const parts = [
    { type: 'text' as const, text },
    ...calls.map((call) => ({ type: 'call' as const, ...call })),
  ];
  return { items: encode({ role: 'assistant', parts }), text, calls };
}

export const chat: Client = {
  path: '/v1/chat/completions',
  headers: bearer,
  encode,
  body: ({ model, system, tools, history, limit }) => ({
    model,
    max_completion_tokens: limit,
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, inputSchema }) => ({
        type: 'function',
        function: { name, description, parameters: inputSchema },
      })),
    }),
    messages: [{ role: 'system', content: system }, ...history],
    stream_options: { include_usage: true },
  }),
  decode,
};
