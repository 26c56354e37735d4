import {
  type Call,
  type Content,
  type JsonObject,
  type Message,
  type ResultPart,
  textOf,
} from '@terret/protocol';
import { portable } from '../shared/calls.ts';
import { isObject, objectsOf, stringOf } from '../shared/json.ts';
import { dataUrl, imageOf } from '../shared/openai.ts';
import { leftOut, sendableResult, textPart, toTurns } from '../shared/turns.ts';
import { type Item, standInName } from '../wire.ts';
import { callIdOf, callOf, functionCall, isClientCall, isResult, nativeCall } from './items.ts';

const maxIdLength = 64;
/** Items with no role that a client writes. */
const clientItems = ['compaction_trigger', 'configuration_update', 'mcp_approval_response'];

export function contentOf(content: unknown): Content {
  if (typeof content === 'string') return [textPart(content)];
  return (isObject(content) ? [content] : objectsOf(content)).flatMap((part): Content => {
    if (part.type === 'input_image' || part.type === 'computer_screenshot') return [imageOf(part.image_url)];
    if (part.type === 'input_file') return [leftOut('A document')];
    if ('stdout' in part) return [textPart(stringOf(part.stdout) + stringOf(part.stderr))];
    const text = part.text ?? part.refusal;
    return typeof text === 'string' ? [textPart(text)] : [];
  });
}

export const outputText = (result: Item): string => textOf(contentOf(result.output));

export function toMessage(item: Item): Message {
  if (isClientCall(item)) return { role: 'assistant', parts: [{ type: 'call', ...callOf(item) }] };
  if (isResult(item)) {
    const content = contentOf(item.tools ? JSON.stringify(item.tools) : item.output);
    const isError = item.status === 'failed';
    return { role: 'user', parts: [{ type: 'result', call: callIdOf(item), content, isError }] };
  }
  if (item.role == null)
    return { role: clientItems.includes(stringOf(item.type)) ? 'user' : 'assistant', parts: [] };
  const content = contentOf(item.content);
  if (item.role === 'user') return { role: 'user', parts: content };
  const parts = content.filter((part) => part.type === 'text');
  return { role: item.role === 'assistant' ? 'assistant' : 'system', parts };
}

function inputPart(part: Content[number]): JsonObject {
  if (part.type === 'text') return { type: 'input_text', text: part.text };
  return { type: 'input_image', image_url: dataUrl(part), detail: 'auto' };
}

function resultItem(id: string, { content }: ResultPart, type: unknown = 'function_call_output'): Item {
  const output = content.every((part) => part.type === 'text') ? textOf(content) : content.map(inputPart);
  return { type, call_id: id, output };
}

export function fromMessages(messages: readonly Message[]): Item[] {
  return toTurns(messages).flatMap((turn) => {
    if (turn.role === 'assistant') {
      return turn.parts.map((part) =>
        part.type === 'call'
          ? functionCall({ ...part, id: portable(part.id, maxIdLength) })
          : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: part.text }] },
      );
    }
    const results = turn.results.map((result) => resultItem(portable(result.call, maxIdLength), result));
    if (turn.content.length === 0) return results;
    return [...results, { type: 'message', role: 'user', content: turn.content.map(inputPart) }];
  });
}

export function restore(
  items: readonly Item[],
  calls: ReadonlyMap<string, Call>,
  results: ReadonlyMap<string, ResultPart>,
): Item[] {
  return items.map((item) => {
    const id = callIdOf(item);
    const call = isClientCall(item) && item.name === standInName && calls.get(id);
    if (call) return nativeCall(call);
    const result = isResult(item) && results.get(id);
    if (!result) return item;
    if (item.type === 'apply_patch_call_output') {
      return { ...item, status: result.isError ? 'failed' : 'completed', output: textOf(result.content) };
    }
    return resultItem(
      id,
      sendableResult(result),
      item.type === 'custom_tool_call_output' ? item.type : undefined,
    );
  });
}
