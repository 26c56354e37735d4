import type { HostToolSpec } from '@terret/harness-core';
import { type Call, type JsonObject, type Message, TerretError } from '@terret/protocol';
import { EventSourceParserStream } from 'eventsource-parser/stream';

// biome-ignore lint/suspicious/noExplicitAny: the vendor seam, where each wire's events are read as documented
export type VendorJson = any;

interface Question {
  model: string;
  system: string;
  tools: HostToolSpec[];
  history: JsonObject[];
  limit: number;
}

export interface Reply {
  /** The reply in the wire's own items, sealed reasoning included. */
  items: JsonObject[];
  text: string;
  calls: Call[];
}

/** The client's side of one wire. */
export interface Client {
  path: string;
  headers(token: string): Record<string, string>;
  encode(message: Message): JsonObject[];
  body(question: Question): JsonObject;
  /** Returns nothing if the events stop short of the response's end. */
  decode(events: VendorJson[]): Reply | undefined;
}

export const bearer = (token: string): Record<string, string> => ({ authorization: `Bearer ${token}` });

export const dataUrl = (image: { mediaType: string; data: string }): string =>
  `data:${image.mediaType};base64,${image.data}`;

/** Reads a streamed response to its end. Throws `provider_error` unless it is whole. */
export async function readReply(client: Client, response: Response): Promise<Reply> {
  const { status, body } = response;
  if (!response.ok || !body) {
    throw new TerretError('provider_error', `The model answered ${status}: ${await response.text()}`, {
      status,
    });
  }
  const events: VendorJson[] = [];
  for await (const { data } of body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())) {
    if (data === '[DONE]') continue;
    const event = JSON.parse(data);
    const error = event.error ?? event.response?.error ?? (event.type === 'error' && event);
    if (error) throw new TerretError('provider_error', `The model's stream failed: ${error.message}`);
    events.push(event);
  }
  const reply = client.decode(events);
  if (!reply) throw new TerretError('provider_error', "The model's stream ended before its response did.");
  return reply;
}
