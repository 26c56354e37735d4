import {
  type Call,
  type Content,
  type JsonObject,
  type Message,
  type ResultPart,
  type TextPart,
  textOf,
} from '@terret/protocol';
import { objectInput, portable } from '../shared/calls.ts';
import { objectOf, objectsOf, stringOf } from '../shared/json.ts';
import { leftOut, sendableResult, textPart, toTurns } from '../shared/turns.ts';
import { type Item, standInName } from '../wire.ts';

const maxIdLength = 64;
const maxNameLength = 128;

/** A toolset's member is named with its toolset, so that it cannot pass for a declared tool. */
export function callOf(block: JsonObject): Call {
  const name = block.toolset_name ? `${block.toolset_name}.${block.name}` : stringOf(block.name);
  return { id: stringOf(block.id), name, input: block.input ?? {} };
}

export const callBlock = ({ id, name, input }: Call): JsonObject => ({
  type: 'tool_use',
  id,
  name: portable(name, maxNameLength),
  input: objectInput(input),
});

function contentOf(content: unknown): Content {
  if (typeof content === 'string') return [textPart(content)];
  return objectsOf(content).flatMap((block): Content => {
    const source = objectOf(block.source);
    if (block.type === 'text') return [textPart(stringOf(block.text))];
    if (block.type === 'search_result') return contentOf(block.content);
    if (block.type === 'image') {
      if (source.type !== 'base64') return [leftOut('An image')];
      return [{ type: 'image', mediaType: stringOf(source.media_type), data: stringOf(source.data) }];
    }
    if (block.type !== 'document') return [];
    if (source.type === 'text') return contentOf(source.data);
    return source.type === 'content' ? contentOf(source.content) : [leftOut('A document')];
  });
}

const resultOf = (block: JsonObject): ResultPart => ({
  type: 'result',
  call: stringOf(block.tool_use_id),
  content: contentOf(block.content),
  isError: block.is_error === true,
});

export const systemText = (system: unknown): string => textOf(contentOf(system));

export function toMessage(item: Item): Message {
  const blocks = typeof item.content === 'string' ? [textPart(item.content)] : objectsOf(item.content);
  const texts = (some: JsonObject[]): TextPart[] => contentOf(some).filter((part) => part.type === 'text');
  if (item.role === 'system') return { role: 'system', parts: texts(blocks) };
  if (item.role === 'assistant') {
    const parts = blocks.map((block: JsonObject) =>
      block.type === 'tool_use' ? [{ type: 'call' as const, ...callOf(block) }] : texts([block]),
    );
    return { role: 'assistant', parts: parts.flat() };
  }
  const parts = blocks.map((block: JsonObject) =>
    block.type === 'tool_result' ? [resultOf(block)] : contentOf([block]),
  );
  return { role: 'user', parts: parts.flat() };
}

function contentBlock(part: Content[number]): JsonObject {
  if (part.type === 'text') return { type: 'text', text: part.text };
  return { type: 'image', source: { type: 'base64', media_type: part.mediaType, data: part.data } };
}

/** An error result may hold only text, so one with an image says so in words. */
function resultBlock(id: unknown, { content, isError }: ResultPart): JsonObject {
  const flagged = isError && content.every((part) => part.type === 'text');
  const parts = isError && !flagged ? [textPart('The call failed.'), ...content] : content;
  return {
    type: 'tool_result',
    tool_use_id: id,
    ...(parts.length > 0 && { content: parts.map(contentBlock) }),
    ...(flagged && { is_error: true }),
  };
}

export function fromMessages(messages: readonly Message[]): Item[] {
  return toTurns(messages).map((turn) => {
    if (turn.role === 'user') {
      const results = turn.results.map((result) => resultBlock(portable(result.call, maxIdLength), result));
      return { role: 'user', content: [...results, ...turn.content.map(contentBlock)] };
    }
    const content = turn.parts.map((part) =>
      part.type === 'text' ? contentBlock(part) : callBlock({ ...part, id: portable(part.id, maxIdLength) }),
    );
    return { role: 'assistant', content };
  });
}

export function restore(
  items: readonly Item[],
  calls: ReadonlyMap<string, Call>,
  results: ReadonlyMap<string, ResultPart>,
): Item[] {
  const restoreBlock = (block: JsonObject): JsonObject => {
    const call = block.type === 'tool_use' && block.name === standInName && calls.get(stringOf(block.id));
    if (call) return callBlock(call);
    const result = block.type === 'tool_result' && results.get(stringOf(block.tool_use_id));
    return result ? resultBlock(block.tool_use_id, sendableResult(result)) : block;
  };
  return items.map((item) => {
    const blocks = objectsOf(item.content);
    const content = blocks.map(restoreBlock);
    return content.every((block, at) => block === blocks[at]) ? item : { ...item, content };
  });
}
