import { type JsonObject, sha256, type Usage } from '@terret/protocol';
import { refusalStatus } from '../shared/errors.ts';
import { namedEvent, objectsOf } from '../shared/json.ts';
import type { Refusal, Reply, WireRequest } from '../wire.ts';
import { releaseBody } from './response.ts';

const errorTypes: Record<Refusal['reason'], string> = {
  unauthorized: 'authentication_error',
  not_found: 'not_found_error',
  invalid: 'invalid_request_error',
  too_large: 'request_too_large',
  budget: 'billing_error',
  unavailable: 'api_error',
};

const stopReasons: Record<Reply['stop'], string> = {
  end: 'end_turn',
  calls: 'tool_use',
  length: 'max_tokens',
  refusal: 'refusal',
};

export function refuse({ reason, message }: Refusal): { status: number; body: JsonObject } {
  return {
    status: refusalStatus[reason],
    body: { type: 'error', error: { type: errorTypes[reason], message } },
  };
}

/** Clients build these blocks from their deltas, and ignore what the opening event holds. */
function split(block: JsonObject): [opening: JsonObject, ...deltas: JsonObject[]] {
  if (block.type === 'text')
    return [
      { ...block, text: '' },
      { type: 'text_delta', text: block.text },
    ];
  if (block.type === 'thinking') {
    return [
      { ...block, thinking: '', signature: '' },
      { type: 'thinking_delta', thinking: block.thinking },
      { type: 'signature_delta', signature: block.signature ?? '' },
    ];
  }
  if (!('input' in block)) return [block];
  return [
    { ...block, input: {} },
    { type: 'input_json_delta', partial_json: JSON.stringify(block.input) },
  ];
}

/** The events of one whole block. */
export function blockEvents(block: JsonObject, index: number): string {
  const [opening, ...deltas] = split(block);
  return [
    { type: 'content_block_start', index, content_block: opening },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ]
    .map(namedEvent)
    .join('');
}

export function replay(
  request: WireRequest,
  reply: Reply,
  usage: Usage,
  withheld: ReadonlySet<string>,
): string {
  const head = {
    // Claude Code joins messages that share an id.
    id: `msg_${sha256(JSON.stringify([request.items.length, usage, reply.items])).slice(0, 24)}`,
    type: 'message',
    role: 'assistant',
    model: request.model,
    usage: {
      input_tokens: usage.input,
      cache_creation_input_tokens: usage.cacheWrite,
      cache_read_input_tokens: usage.cacheRead,
      output_tokens: usage.output,
    },
  };
  const delta = { stop_reason: stopReasons[reply.stop], stop_sequence: null };
  const { content } = releaseBody(
    { content: reply.items.flatMap((item) => objectsOf(item.content)) },
    withheld,
  );
  if (!request.stream) return JSON.stringify({ ...head, content, ...delta });
  return [
    namedEvent({
      type: 'message_start',
      message: { ...head, content: [], stop_reason: null, stop_sequence: null },
    }),
    ...objectsOf(content).map(blockEvents),
    namedEvent({ type: 'message_delta', delta, usage: head.usage }),
    namedEvent({ type: 'message_stop' }),
  ].join('');
}
