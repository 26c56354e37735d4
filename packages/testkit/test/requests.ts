import type { WireName } from '@terret/protocol';
import type { ScriptedProvider } from '../src/index.ts';

const messages = [{ role: 'user', content: 'Go' }];

export const bodies = {
  anthropic: {
    path: '/v1/messages?beta=true',
    base: { model: 'm', max_tokens: 2000, messages },
    limitKey: 'max_tokens',
    lengthStop: { stop_reason: 'max_tokens' },
    endEvent: 'message_stop',
  },
  'openai-responses': {
    path: '/v1/responses',
    base: { model: 'm', input: 'Go' },
    limitKey: 'max_output_tokens',
    lengthStop: { status: 'incomplete', incomplete_details: { reason: 'max_output_tokens' } },
    endEvent: 'response.completed',
  },
  'openai-chat': {
    path: '/v1/chat/completions',
    base: { model: 'm', messages },
    limitKey: 'max_completion_tokens',
    lengthStop: { choices: [{ finish_reason: 'length' }] },
    endEvent: '[DONE]',
  },
};

export const wires = Object.keys(bodies) as WireName[];

/** Sends the wire's smallest valid request, with `changes` laid over it. */
export function post(
  provider: ScriptedProvider,
  wire: WireName,
  changes: object = {},
  init: RequestInit = {},
): Promise<Response> {
  const { path, base } = bodies[wire];
  return fetch(provider.url + path, {
    method: 'POST',
    headers: { 'x-api-key': provider.apiKey },
    body: JSON.stringify({ ...base, ...changes }),
    ...init,
  });
}
