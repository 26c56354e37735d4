import { TerretError, validate } from '@terret/protocol';
import type { Context } from 'hono';
import type { Static, TObject, TSchema } from 'typebox';
import { readBody } from './body.ts';
import type { Identity, Scope } from './schemas.ts';

interface Input<Body extends TSchema, Query extends TObject> {
  c: Context;
  /** The path's `:id`. */
  id: string;
  body: Static<Body>;
  query: Static<Query>;
  caller: Identity;
}

/** What the server checks of a route is also what its OpenAPI document says. */
interface Description<Body extends TSchema = TSchema, Query extends TObject = TObject> {
  name: string;
  method: 'get' | 'put' | 'post';
  path: string;
  summary: string;
  scope: Scope;
  body?: Body;
  query?: Query;
  statuses?: number[];
  /** The session in its path need not exist yet, so the route itself keeps callers from another profile's. */
  creates?: true;
  /** A JSON schema, or the media type of an answer that is not JSON. */
  answer: TSchema | string;
}

export interface Route extends Description {
  serve(c: Context, caller: Identity): Promise<Response>;
}

const depthLimit = 64;

function assertShallow(value: unknown, depth = 0): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth >= depthLimit)
    throw new TerretError('invalid_config', `The body is nested over ${depthLimit} levels deep.`);
  for (const item of Object.values(value)) assertShallow(item, depth + 1);
}

async function readJson(c: Context): Promise<unknown> {
  const bytes = await readBody(c);
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes).trim() || '{}');
  } catch (cause) {
    throw new TerretError('invalid_config', `The body is not JSON in UTF-8: ${(cause as Error).message}`);
  }
  assertShallow(value);
  return value;
}

/** Keeping only the first value of `status=failed&status=stalled` would give a short list that looks whole. */
function readQuery(c: Context): object {
  const [repeated] = Object.entries(c.req.queries()).find(([, values]) => new Set(values).size > 1) ?? [];
  if (repeated !== undefined)
    throw new TerretError('invalid_config', `query: ${repeated} takes one value, and was given several.`);
  return { ...c.req.query() };
}

export function route<Body extends TSchema, Query extends TObject>(
  description: Description<Body, Query>,
  handle: (input: Input<Body, Query>) => Promise<Response>,
): Route {
  return {
    ...description,
    async serve(c, caller) {
      const query = description.query && validate(description.query, readQuery(c), 'query');
      const body = description.body && validate(description.body, await readJson(c), 'body');
      const response = await handle({ c, id: c.req.param('id') ?? '', body, query, caller } as Input<
        Body,
        Query
      >);
      // Hono answers HEAD with a GET's headers, and would leave a streamed body open for ever.
      if (c.req.method === 'HEAD') await response.body?.cancel();
      return response;
    },
  };
}
