import type { LogRecord, RecordData, SessionEvent } from '@terret/protocol';

type ToolCall = { toolCallId: string; dynamic: true; providerExecuted: true };

/** The chunks of the AI SDK's UI message stream that a turn makes. */
export type UiMessageChunk =
  | { type: 'start'; messageId?: string }
  | { type: 'start-step' | 'finish-step' }
  | { type: 'text-start' | 'text-end'; id: string }
  | { type: 'text-delta'; id: string; delta: string }
  | ({ type: 'tool-input-available'; toolName: string; input: unknown } & ToolCall)
  | ({ type: 'tool-output-available'; output: unknown } & ToolCall)
  | ({ type: 'tool-output-error'; errorText: string } & ToolCall)
  | { type: 'tool-approval-request'; approvalId: string; toolCallId: string }
  | { type: 'tool-output-denied'; toolCallId: string }
  | { type: 'error'; errorText: string }
  | {
      type: 'finish';
      finishReason: 'stop' | 'tool-calls' | 'error' | 'other';
      messageMetadata: { status: string; spentUsd: number };
    };

/** The harness runs the calls, so a chat client must not. */
const toolCall = (toolCallId: string): ToolCall => ({ toolCallId, dynamic: true, providerExecuted: true });

class Translator {
  readonly #calls = new Set<string>();
  #texts = 0;
  #text: string | undefined;
  #inStep = false;
  #request: number | undefined;
  #spentNano = 0;
  #stop: RecordData<'stop'> | undefined;

  *next(event: SessionEvent): Generator<UiMessageChunk> {
    if (event.kind === 'text') return yield* this.#write(event.text);
    const { kind, data } = event;
    if (kind === 'stop') this.#stop = data;
    if (kind === 'resume' || kind === 'queue') this.#stop = undefined;
    if (kind === 'request' && data.thread === 'main') {
      this.#request = data.request;
      yield* this.#endStep();
    }
    if (kind === 'response') yield* this.#reply(data);
    if ((kind === 'decision' || kind === 'result') && this.#calls.has(data.call)) yield* this.#outcome(event);
  }

  *finish(): Generator<UiMessageChunk> {
    yield* this.#endStep();
    const { status = 'interrupted', error } = this.#stop ?? {};
    if (error) yield { type: 'error', errorText: error.message };
    const finishReason =
      status === 'completed'
        ? 'stop'
        : status === 'awaiting_approval'
          ? 'tool-calls'
          : error
            ? 'error'
            : 'other';
    yield { type: 'finish', finishReason, messageMetadata: { status, spentUsd: this.#spentNano / 1e9 } };
  }

  *#reply({ request, step, reply, costNano }: RecordData<'response'>): Generator<UiMessageChunk> {
    this.#spentNano += costNano;
    if (request !== this.#request && step === undefined) return;
    const whole = reply?.text ?? '';
    // What was streamed cannot be taken back, so a reply that differs from it is a part of its own.
    if (!whole.startsWith(this.#text ?? '')) yield* this.#endText();
    yield* this.#write(whole.slice(this.#text?.length));
    yield* this.#endText();
    for (const { id, name, input } of reply?.calls ?? []) {
      this.#calls.add(id);
      yield* this.#startStep();
      yield { type: 'tool-input-available', toolName: name, input, ...toolCall(id) };
    }
  }

  *#outcome({ kind, data }: LogRecord): Generator<UiMessageChunk> {
    if (kind === 'decision' && data.verdict === 'ask' && data.approval)
      yield { type: 'tool-approval-request', approvalId: data.approval, toolCallId: data.call };
    if (kind === 'decision' && data.verdict === 'deny') {
      this.#calls.delete(data.call);
      yield { type: 'tool-output-denied', toolCallId: data.call };
    }
    if (kind !== 'result') return;
    yield data.isError
      ? { type: 'tool-output-error', errorText: data.text, ...toolCall(data.call) }
      : { type: 'tool-output-available', output: data.text, ...toolCall(data.call) };
  }

  *#write(delta: string): Generator<UiMessageChunk> {
    if (!delta) return;
    yield* this.#startStep();
    if (this.#text === undefined) yield { type: 'text-start', id: String(++this.#texts) };
    this.#text = (this.#text ?? '') + delta;
    yield { type: 'text-delta', id: String(this.#texts), delta };
  }

  *#endText(): Generator<UiMessageChunk> {
    if (this.#text !== undefined) yield { type: 'text-end', id: String(this.#texts) };
    this.#text = undefined;
  }

  *#startStep(): Generator<UiMessageChunk> {
    if (!this.#inStep) yield { type: 'start-step' };
    this.#inStep = true;
  }

  *#endStep(): Generator<UiMessageChunk> {
    yield* this.#endText();
    if (this.#inStep) yield { type: 'finish-step' };
    this.#inStep = false;
  }
}

/** One turn's events as one assistant message of the AI SDK's UI message stream. */
export async function* toUiMessageChunks(
  events: AsyncIterable<SessionEvent> | Iterable<SessionEvent>,
  { messageId }: { messageId?: string } = {},
): AsyncGenerator<UiMessageChunk> {
  const translator = new Translator();
  yield { type: 'start', ...(messageId && { messageId }) };
  for await (const event of events) yield* translator.next(event);
  yield* translator.finish();
}
