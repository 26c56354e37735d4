import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import type { JsonObject } from '@terret/protocol';
import { Refusal } from './script.ts';

const maxBytes = 32 * 1024 * 1024;

function refuseLoneSurrogates(key: string, value: unknown): unknown {
  if (key.isWellFormed() && (typeof value !== 'string' || value.isWellFormed())) return value;
  throw new SyntaxError('a string has a lone surrogate');
}

export async function readBody(request: IncomingMessage): Promise<JsonObject> {
  const bytes = await buffer(request);
  if (bytes.length > maxBytes) throw new Refusal('The request is larger than 32 MB.', 413);
  try {
    if (!isUtf8(bytes)) throw new SyntaxError('it is not UTF-8');
    const body: unknown = JSON.parse(bytes.toString(), refuseLoneSurrogates);
    if (typeof body !== 'object' || body === null || Array.isArray(body))
      throw new SyntaxError('it is not an object');
    return body as JsonObject;
  } catch (error) {
    throw new Refusal(`The request body is not valid JSON: ${(error as Error).message}`);
  }
}
