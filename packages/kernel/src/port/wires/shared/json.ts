import type { JsonObject } from '@terret/protocol';

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

// Providers and gateways leave fields out or null them freely, so these read a wrong type as empty.
export const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const objectsOf = (value: unknown): JsonObject[] =>
  Array.isArray(value) ? value.filter(isObject) : [];
export const stringOf = (value: unknown): string => (typeof value === 'string' ? value : '');
export const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0;
export const countOf = (value: unknown): number => (isCount(value) ? value : 0);

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether two JSON values are equal, with their keys in the same order. */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, at) => isSameJson(item, b[at]));
  }
  if (!isObject(a) || !isObject(b)) return false;
  const [keys, others] = [Object.keys(a), Object.keys(b)];
  return (
    keys.length === others.length && keys.every((key, at) => key === others[at] && isSameJson(a[key], b[key]))
  );
}

export const omit = (object: JsonObject, ...keys: string[]): JsonObject =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

export const pick = (object: JsonObject, ...keys: string[]): JsonObject =>
  Object.fromEntries(Object.entries(object).filter(([key]) => keys.includes(key)));

export const withoutNulls = (object: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value != null));

export const jsonBytes = (value: unknown): number =>
  value == null ? 0 : Buffer.byteLength(JSON.stringify(value));

/** One server-sent event, named for its `type`. */
export const namedEvent = (event: JsonObject): string =>
  `event: ${stringOf(event.type).replace(/[\r\n]/g, '')}\ndata: ${JSON.stringify(event)}\n\n`;
