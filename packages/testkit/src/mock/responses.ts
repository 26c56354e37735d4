import type { Content, JsonObject, Message } from '@terret/protocol';
import { readArguments, writeArguments } from '../provider/wires/openai.ts';
import { bearer, type Client, dataUrl, type Reply, type VendorJson } from './client.ts';

const encodeInput = (part: Content[number]): JsonObject =>
  part.type === 'text'
    ? { type: 'input_text', text: part.text }
    : { type: 'input_image', image_url: dataUrl(part) };

function encodePart(role: Message['role'], part: Message['parts'][number]): JsonObject {
  if (part.type === 'call') {
    return {
      type: 'function_call',
      call_id: part.id,
      name: part.name,
      arguments: writeArguments(part.input),
    };
  }
  if (part.type === 'result') {
    const [first, ...rest] = part.content;
    const output = first?.type === 'text' && rest.length === 0 ? first.text : part.content.map(encodeInput);
    return { type: 'function_call_output', call_id: part.call, output };
  }
  const content = role === 'assistant' ? { ...part, type: 'output_text' } : encodeInput(part);
  return { type: 'message', role, content: [content] };
}

function decode(events: VendorJson[]): Reply | undefined {
  if (!events.some(({ type }) => type === 'response.completed' || type === 'response.incomplete'))
    return undefined;
  const items = events.filter(({ type }) => type === 'response.output_item.done').map(({ item }) => item);
  return {
    items,
    text: items
      .flatMap((item) => (item.type === 'message' ? item.content : []))
      .map((part) => part.text)
      .join('\n'),
    calls: items
      .filter((item) => item.call_id)
      .map((item) => ({
        id: item.call_id,
        name: item.name,
        input: item.input ?? readArguments(item.arguments),
      })),
  };
}

export const responses: Client = {
  path: '/v1/responses',
  headers: bearer,
  encode: ({ role, parts }) => parts.map((part) => encodePart(role, part)),
  body: ({ model, system, tools, history, limit }) => ({
    model,
    max_output_tokens: limit,
    instructions: system,
    tools: tools.map(({ name, description, inputSchema }) => ({
      type: 'function',
      name,
      description,
      parameters: inputSchema,
    })),
    input: history,
    store: false,
    include: ['reasoning.encrypted_content'],
  }),
  decode,
};
