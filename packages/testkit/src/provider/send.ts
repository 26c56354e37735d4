import type { ServerResponse } from 'node:http';
import type { ScriptedReply } from './script.ts';
import type { Rendered } from './wires/wire.ts';

export function sendJson(
  response: ServerResponse,
  status: number,
  body: unknown,
  headers: Record<string, string> = {},
): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify(body));
}

/** Sends a reply with its scripted pause and fault. A plain body is split in the middle for them. */
export async function sendReply(
  response: ServerResponse,
  rendered: Rendered,
  stream: boolean,
  { waitFor, fault }: ScriptedReply,
): Promise<void> {
  const json = Buffer.from(stream ? '' : JSON.stringify(rendered.body));
  const middle = json.length >> 1;
  response.writeHead(200, { 'content-type': stream ? 'text/event-stream' : 'application/json' });
  // The wait lets the content leave before a cut discards the socket's buffer.
  await new Promise((sent) =>
    response.write(stream ? rendered.content.join('') : json.subarray(0, middle), sent),
  );
  await waitFor;
  if (fault === 'cut') response.destroy();
  else if (fault === 'error') response.end(rendered.failure);
  else if (fault !== 'silence') response.end(stream ? rendered.end.join('') : json.subarray(middle));
}
