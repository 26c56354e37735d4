import { type JsonObject, sha256, type Usage } from '@terret/protocol';
import { objectOf, objectsOf, omit } from '../shared/json.ts';
import type { Reply, WireRequest } from '../wire.ts';
import { wantsUsage } from './request.ts';
import { releaseBody } from './response.ts';

const finishReasons: Record<Reply['stop'], string> = {
  end: 'stop',
  calls: 'tool_calls',
  length: 'length',
  refusal: 'content_filter',
};

export const dataEvent = (data: JsonObject): string => `data: ${JSON.stringify(data)}\n\n`;

export const chunkEvent = (head: JsonObject, choices: JsonObject[]): string =>
  dataEvent({ ...omit(head, 'choices', 'usage'), object: 'chat.completion.chunk', choices });

/** The end of a completion's stream: each call whole, each choice's finish, and the usage. */
export function closingEvents(completion: JsonObject, request: WireRequest): string {
  const chunks = objectsOf(completion.choices).flatMap(({ index, message, finish_reason }) => [
    ...objectsOf(objectOf(message).tool_calls).map((call, at) => ({
      index,
      delta: { tool_calls: [{ index: at, ...call }] },
      finish_reason: null,
    })),
    { index, delta: {}, finish_reason },
  ]);
  const counted = wantsUsage(request) && completion.usage != null;
  const usage = counted ? dataEvent({ ...completion, object: 'chat.completion.chunk', choices: [] }) : '';
  return `${chunks.map((choice) => chunkEvent(completion, [choice])).join('')}${usage}data: [DONE]\n\n`;
}

export function replay(
  request: WireRequest,
  reply: Reply,
  usage: Usage,
  withheld: ReadonlySet<string>,
): string {
  const [message = { role: 'assistant', content: '' }] = reply.items;
  const input = usage.input + usage.cacheRead + usage.cacheWrite;
  const logged = {
    id: `chatcmpl-${sha256(JSON.stringify([request.items.length, usage, message])).slice(0, 24)}`,
    object: 'chat.completion',
    created: 0,
    model: request.model,
    choices: [{ index: 0, message, finish_reason: finishReasons[reply.stop] }],
    usage: {
      prompt_tokens: input,
      prompt_tokens_details: { cached_tokens: usage.cacheRead, cache_write_tokens: usage.cacheWrite },
      completion_tokens: usage.output,
      total_tokens: input + usage.output,
    },
  };
  const completion = releaseBody(logged, withheld);
  if (!request.stream) return JSON.stringify(completion);
  const opening = { index: 0, delta: omit(message, 'tool_calls'), finish_reason: null };
  return chunkEvent(completion, [opening]) + closingEvents(completion, request);
}
