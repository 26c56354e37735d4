import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { answer, type Upstream } from './task.ts';

/** Sends one Anthropic request on a kept connection, and reads its answer to the end. */
export async function post({ url, apiKey }: Upstream, body: Buffer, extra: object = {}): Promise<void> {
  const headers = {
    'content-type': 'application/json',
    'anthropic-version': '2023-06-01',
    'x-api-key': apiKey,
    ...extra,
  };
  const [response] = await once(
    request(`${url}/v1/messages`, { method: 'POST', headers }).end(body),
    'response',
  );
  const reply = await text(response);
  if (!reply.includes(answer)) throw new Error(`${url} answered ${response.statusCode}: ${reply}`);
}
