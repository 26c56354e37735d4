import { type JsonObject, TerretError } from '@terret/protocol';
import type { WireRequest } from '../wire.ts';
import { isCount, isObject, objectOf } from './json.ts';

export function malformed(problem: string): TerretError {
  return new TerretError('protocol_parse', `The request cannot be read: ${problem}.`);
}

/** A server that ignores case would read `Max_Tokens` over the limit that the port writes. Gateways use camelCase. */
const isMiscased = (key: string): boolean =>
  key !== key.toUpperCase().toLowerCase() && !/^[a-z][a-zA-Z\d]*$/.test(key);

/** Checks what every wire's request has. */
export function readHead(body: unknown): { fields: JsonObject; model: string; stream: boolean } {
  if (!isObject(body)) throw malformed('its body must be a JSON object');
  if (typeof body.model !== 'string' || body.model === '') throw malformed('"model" must name a model');
  const miscased = Object.keys(body).find(isMiscased);
  if (miscased) throw malformed(`the key ${JSON.stringify(miscased.slice(0, 80))} must be in lower case`);
  const stream = body.stream ?? false;
  if (typeof stream !== 'boolean') throw malformed('"stream" must be true or false');
  return { fields: body, model: body.model, stream };
}

/** A provider may read `"9"` as 9, so whatever multiplies the cost must be a plain number. */
export function readCount(fields: JsonObject, key: string): number | undefined {
  const value = fields[key];
  if (value == null) return undefined;
  if (isCount(value)) return value;
  throw malformed(`"${key}" must be a whole number`);
}

export function readList(value: unknown, name: string): JsonObject[] {
  if (Array.isArray(value) && value.every(isObject)) return value;
  throw malformed(`"${name}" must be a list of objects`);
}

export function declaredTool(name: string, schema?: unknown): WireRequest['tools'][number] {
  const { properties } = objectOf(schema);
  return isObject(properties) ? { name, keys: Object.keys(properties) } : { name };
}

/** The request's parameters other than its model, system prompt, items and output limit. */
export function paramsOf({ envelope: { params, tools } }: WireRequest): JsonObject {
  return { ...objectOf(params), ...(tools != null && { tools }) };
}

/** The tools stand apart, so that their count is still known after a small option changes. */
export const envelopeOf = ({ tools = null, ...params }: JsonObject): JsonObject => ({ params, tools });
