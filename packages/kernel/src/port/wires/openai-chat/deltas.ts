import { type JsonObject, textOf } from '@terret/protocol';
import { isObject, objectOf, objectsOf, stringOf, withoutNulls } from '../shared/json.ts';
import { contentOf } from './history.ts';

/** One choice, as far as its deltas have built it. */
export interface Building {
  message: JsonObject;
  calls: JsonObject[];
  finish: unknown;
  error?: unknown;
}

/** Lays a delta over what came before: text under the `growing` keys is added, the rest replaced. */
function extend(before: JsonObject, delta: JsonObject, growing: string[]): JsonObject {
  const after = { ...before };
  for (const [key, value] of Object.entries(withoutNulls(delta))) {
    if (growing.includes(key) && typeof value === 'string') after[key] = stringOf(before[key]) + value;
    else if (value !== '') after[key] = value;
  }
  return after;
}

/** Some servers give every call the same index, or none, and tell them apart by id. */
function addCall(calls: JsonObject[], delta: JsonObject): void {
  const found = calls.findLastIndex(
    (call) =>
      (delta.index == null || call.index === delta.index) && (!delta.id || !call.id || call.id === delta.id),
  );
  const before = calls[found] ?? {};
  const call = extend(before, delta, []);
  for (const key of ['function', 'custom']) {
    const inner = delta[key];
    if (isObject(inner)) call[key] = extend(objectOf(before[key]), inner, ['arguments', 'input']);
  }
  calls[found < 0 ? calls.length : found] = call;
}

/** OpenRouter streams each piece of reasoning in fragments, and takes back only whole ones. */
function addDetails(details: JsonObject[], fragments: JsonObject[]): JsonObject[] {
  for (const fragment of fragments) {
    const last = details.at(-1);
    const continues = last && last.type === fragment.type && last.index === fragment.index && !fragment.data;
    if (continues) details[details.length - 1] = extend(last, fragment, ['text', 'summary']);
    else details.push(fragment);
  }
  return details;
}

export const deltaText = (delta: JsonObject): string => textOf(contentOf(delta.content));

export function applyDelta(building: Building, delta: JsonObject): void {
  const { tool_calls: calls, reasoning_details: details, ...rest } = delta;
  const growing = ['content', 'refusal', 'reasoning', 'reasoning_content'];
  building.message = extend(building.message, { ...rest, content: deltaText(delta) }, growing);
  if (objectsOf(details).length > 0) {
    building.message.reasoning_details = addDetails(
      objectsOf(building.message.reasoning_details),
      objectsOf(details),
    );
  }
  for (const call of objectsOf(calls)) addCall(building.calls, call);
}
