import type { Call, JsonObject } from '@terret/protocol';
import { objectInput, portable, readArguments } from '../shared/calls.ts';
import { isObject, objectsOf, omit, pick, stringOf, withoutNulls } from '../shared/json.ts';
import { maxNameLength } from '../shared/openai.ts';
import type { Item } from '../wire.ts';

/** Calls of the provider's own tools that a client runs, with the field that holds the input. They go by their type. */
const builtInCalls = new Map([
  ['apply_patch_call', 'operation'],
  ['local_shell_call', 'action'],
  ['shell_call', 'action'],
  ['computer_call', 'action'],
  ['tool_search_call', 'arguments'],
]);

/** Items that are whole without their id. With one, the provider looks for what it stored under it. */
const selfContained = /^(message|(function|custom_tool)_call(_output)?)$/;

export const isRemote = (environment: unknown): boolean =>
  isObject(environment) && environment.type !== 'local';

export function isClientCall(item: Item): boolean {
  if (item.type === 'function_call' || item.type === 'custom_tool_call') return true;
  if (item.type === 'tool_search_call') return item.execution === 'client';
  return builtInCalls.has(stringOf(item.type)) && !isRemote(item.environment);
}

export const isResult = (item: Item): boolean =>
  item.type === 'tool_search_output'
    ? item.execution === 'client'
    : stringOf(item.type).endsWith('_call_output');

export const callIdOf = (item: Item): string => stringOf(item.call_id ?? item.id);

/** `functions` is the namespace of tools that were declared in none. */
export const qualifiedName = (namespace: unknown, name: unknown): string =>
  namespace && namespace !== 'functions' ? `${namespace}.${stringOf(name)}` : stringOf(name);

export function callOf(item: Item): Call {
  const id = callIdOf(item);
  const type = stringOf(item.type);
  const field = builtInCalls.get(type);
  if (field)
    return { id, name: type, input: item.actions ? pick(item, 'action', 'actions') : (item[field] ?? {}) };
  const input =
    type === 'custom_tool_call' ? stringOf(item.input) : readArguments(stringOf(item.arguments)).input;
  return { id, name: qualifiedName(item.namespace, item.name), input };
}

export const functionCall = ({ id, name, input }: Call): Item => ({
  type: 'function_call',
  call_id: id,
  name: portable(name, maxNameLength),
  arguments: JSON.stringify(objectInput(input)),
});

/** The model's own item for a call that it made on this wire. */
export function nativeCall({ id, name, input }: Call): Item {
  if (name === 'apply_patch_call') return { type: name, call_id: id, status: 'completed', operation: input };
  const dot = name.lastIndexOf('.');
  const namespace = dot > 0 ? { namespace: name.slice(0, dot) } : {};
  const member = name.slice(dot + 1);
  if (typeof input !== 'string') return { ...functionCall({ id, name: member, input }), ...namespace };
  return { type: 'custom_tool_call', call_id: id, name: member, input, ...namespace };
}

function stableContent(role: unknown, content: unknown): JsonObject[] {
  const type = role === 'assistant' ? 'output_text' : 'input_text';
  if (typeof content === 'string') return [{ type, text: content }];
  return objectsOf(content).map((part) => (part.type === 'output_text' ? pick(part, 'type', 'text') : part));
}

/**
 * An item as history holds it, or nothing for reasoning that is only a pointer into the provider's
 * store: that may be gone, and its size is unknown.
 */
export function stableItem(sent: JsonObject): Item[] {
  const item = withoutNulls(sent);
  const type = item.type ?? (item.role ? 'message' : 'item_reference');
  if (type === 'reasoning') {
    const readable = objectsOf(item.content).length > 0;
    if (!item.encrypted_content && !readable) return [];
    return [{ summary: [], ...omit(item, 'status', ...(readable ? [] : ['content'])) }];
  }
  if (!selfContained.test(String(type))) return [{ type, ...omit(item, 'created_by') }];
  const rest = omit(item, 'id', 'status', 'created_by', 'parsed_arguments');
  return [{ type, ...rest, ...(type === 'message' && { content: stableContent(item.role, item.content) }) }];
}
