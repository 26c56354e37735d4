import type { JsonObject } from '@terret/protocol';
import { isSameJson } from './wires/shared/json.ts';

/** A list's element as it was last written. `value` is a copy, so that nobody can change it. */
interface Written {
  value: unknown;
  bytes: Buffer;
}

/** After a longer body, as one with many images is, nothing is remembered. */
const maxRememberedBytes = 4_000_000;
const comma = Buffer.from(',');

/**
 * Gives the bytes of `JSON.stringify(body)`. An agent's request repeats nearly all of the one before it, and
 * to compare a message takes far less time than to write it. So only what is new is written.
 */
export function bodyWriter(): (body: JsonObject) => Buffer {
  let last = new Map<string, Written[]>();
  return (body) => {
    const lists = new Map<string, Written[]>();
    const parts: Buffer[] = [];
    for (const [key, value] of Object.entries(body)) {
      if (value === undefined) continue;
      const opening = `${parts.length > 0 ? ',' : ''}${JSON.stringify(key)}:`;
      if (!Array.isArray(value)) {
        parts.push(Buffer.from(opening + JSON.stringify(value)));
        continue;
      }
      const list = value.map((element, at): Written => {
        const known = last.get(key)?.[at];
        if (known && isSameJson(known.value, element)) return known;
        const text = JSON.stringify(element ?? null);
        return { value: JSON.parse(text), bytes: Buffer.from(text) };
      });
      lists.set(key, list);
      parts.push(Buffer.from(`${opening}[`));
      for (const [at, { bytes }] of list.entries()) parts.push(...(at > 0 ? [comma, bytes] : [bytes]));
      parts.push(Buffer.from(']'));
    }
    const bytes = Buffer.concat([Buffer.from('{'), ...parts, Buffer.from('}')]);
    last = bytes.length <= maxRememberedBytes ? lists : new Map();
    return bytes;
  };
}
