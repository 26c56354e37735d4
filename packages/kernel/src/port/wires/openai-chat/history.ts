import {
  type Call,
  type Content,
  type JsonObject,
  type Message,
  type ResultPart,
  textOf,
} from '@terret/protocol';
import { objectInput, portable, readArguments } from '../shared/calls.ts';
import { objectOf, objectsOf, stringOf } from '../shared/json.ts';
import { dataUrl, imageOf, maxNameLength } from '../shared/openai.ts';
import { leftOut, sendableResult, type Turn, textPart, toTurns } from '../shared/turns.ts';
import { type Item, standInName } from '../wire.ts';
import { imageUrl } from './cost.ts';

const maxIdLength = 40;

export function callOf(toolCall: JsonObject): Call {
  const id = stringOf(toolCall.id);
  if (toolCall.type === 'custom') {
    const { name, input } = objectOf(toolCall.custom);
    return { id, name: stringOf(name), input: stringOf(input) };
  }
  const { name, arguments: json } = objectOf(toolCall.function);
  return { id, name: stringOf(name), input: readArguments(stringOf(json)).input };
}

export const functionCall = ({ id, name, input }: Call): JsonObject => ({
  id,
  type: 'function',
  function: { name: portable(name, maxNameLength), arguments: JSON.stringify(objectInput(input)) },
});

export function contentOf(content: unknown): Content {
  if (typeof content === 'string') return content === '' ? [] : [textPart(content)];
  return objectsOf(content).flatMap((part): Content => {
    if (part.type === 'image_url') return [imageOf(imageUrl(part))];
    if (part.type === 'file') return [leftOut('A document')];
    return contentOf(stringOf(part.text ?? part.refusal));
  });
}

export const systemText = (system: unknown): string =>
  textOf(objectsOf(system).flatMap((message) => contentOf(message.content)));

export function toMessage(item: Item): Message {
  const content = contentOf(item.content);
  if (item.role === 'tool') {
    return {
      role: 'user',
      parts: [{ type: 'result', call: stringOf(item.tool_call_id), content, isError: false }],
    };
  }
  const texts = content.filter((part) => part.type === 'text');
  if (item.role === 'system' || item.role === 'developer') return { role: 'system', parts: texts };
  if (item.role !== 'assistant') return { role: 'user', parts: content };
  const calls = objectsOf(item.tool_calls).map((call) => ({ type: 'call' as const, ...callOf(call) }));
  return { role: 'assistant', parts: [...texts, ...calls] };
}

function userMessage(content: Content): Item[] {
  if (content.length === 0) return [];
  if (content.length === 1 && content[0]?.type === 'text')
    return [{ role: 'user', content: content[0].text }];
  const parts = content.map((part) =>
    part.type === 'text' ? part : { type: 'image_url', image_url: { url: dataUrl(part) } },
  );
  return [{ role: 'user', content: parts }];
}

/** A tool message holds only text, so a result's images go in a user message after it. */
function splitResult(id: string, { content }: ResultPart): { message: Item; images: Content } {
  const images = content.filter((part) => part.type === 'image');
  const text = textOf(content) || (images.length > 0 ? 'The result is the image below.' : '(no output)');
  return {
    message: { role: 'tool', content: text, tool_call_id: id },
    images: images.length > 0 ? [textPart(`From the result of call ${id}:`), ...images] : [],
  };
}

function turnItems(turn: Turn): Item[] {
  if (turn.role === 'user') {
    const results = turn.results.map((result) => splitResult(portable(result.call, maxIdLength), result));
    const images = results.flatMap((result) => result.images);
    return [...results.map((result) => result.message), ...userMessage([...images, ...turn.content])];
  }
  const calls = turn.parts.flatMap((part) =>
    part.type === 'call' ? [functionCall({ ...part, id: portable(part.id, maxIdLength) })] : [],
  );
  return [
    {
      role: 'assistant',
      content: textOf(turn.parts) || null,
      ...(calls.length > 0 && { tool_calls: calls }),
    },
  ];
}

export const fromMessages = (messages: readonly Message[]): Item[] => toTurns(messages).flatMap(turnItems);

export function restore(
  items: readonly Item[],
  calls: ReadonlyMap<string, Call>,
  results: ReadonlyMap<string, ResultPart>,
): Item[] {
  const restoreCall = (toolCall: JsonObject): JsonObject => {
    const call = objectOf(toolCall.function).name === standInName && calls.get(stringOf(toolCall.id));
    if (!call) return toolCall;
    const { id, name, input } = call;
    return typeof input === 'string'
      ? { id, type: 'custom', custom: { name, input } }
      : { ...toolCall, ...functionCall(call) };
  };
  return items.flatMap((item) => {
    const result = item.role === 'tool' && results.get(stringOf(item.tool_call_id));
    if (result) {
      const { message, images } = splitResult(stringOf(item.tool_call_id), sendableResult(result));
      return [message, ...userMessage(images)];
    }
    const sent = objectsOf(item.tool_calls);
    const restored = sent.map(restoreCall);
    return [restored.every((call, at) => call === sent[at]) ? item : { ...item, tool_calls: restored }];
  });
}
