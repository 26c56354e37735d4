import type { SessionStore } from '@terret/kernel';
import type { SessionEvent } from '@terret/protocol';
import type { Context } from 'hono';
import { type SSEMessage, streamSSE } from 'hono/streaming';
import type { OnError } from '../options.ts';
import { type FollowOptions, follow } from '../stream/follow.ts';
import { toUiMessageChunks } from '../stream/ui-message.ts';
import type { Dispatch } from '../work/dispatch.ts';
import { isAtRest } from '../work/due.ts';
import { Refusal } from './refusal.ts';

/** Under the 30 s after which some proxies drop a silent connection. These writes are most of an idle stream's cost. */
const keepAliveMs = 25_000;
const streamLimit = 1000;

async function* onlyTurn(events: AsyncIterable<SessionEvent>, turn: number): AsyncGenerator<SessionEvent> {
  let current = 0;
  for await (const event of events) {
    if (event.kind === 'turn') current = event.data.turn;
    if (current > turn) return;
    if (current === turn) yield event;
  }
}

/** The server's event streams. Each reads on only when its reader has taken what went before. */
export class Streams {
  readonly #store: SessionStore;
  readonly #dispatch: Dispatch;
  readonly #onError: OnError;
  readonly #open = new Set<AbortController>();

  constructor(store: SessionStore, dispatch: Dispatch, onError: OnError) {
    this.#store = store;
    this.#dispatch = dispatch;
    this.#onError = onError;
  }

  events(c: Context, id: string, { after, forever }: { after: number; forever: boolean }): Response {
    const until: FollowOptions['until'] = forever
      ? undefined
      : (summary) => summary.status !== 'awaiting_approval' && isAtRest(summary);
    return this.#respond(c, id, { after, until }, async function* (events) {
      for await (const event of events)
        yield { data: JSON.stringify(event), ...(event.kind !== 'text' && { id: String(event.seq) }) };
    });
  }

  uiMessage(c: Context, id: string, turn: number): Response {
    c.header('x-vercel-ai-ui-message-stream', 'v1');
    return this.#respond(c, id, { after: 0, until: isAtRest }, async function* (events, signal) {
      for await (const chunk of toUiMessageChunks(onlyTurn(events, turn), { messageId: `${id}:${turn}` })) {
        // A stream that the server cut short must not look finished.
        if (signal.aborted) return;
        yield { data: JSON.stringify(chunk) };
      }
      yield { data: '[DONE]' };
    });
  }

  close(): void {
    for (const stream of this.#open) stream.abort();
  }

  #respond(
    c: Context,
    id: string,
    options: Omit<FollowOptions, 'signal'>,
    messagesOf: (events: AsyncIterable<SessionEvent>, signal: AbortSignal) => AsyncIterable<SSEMessage>,
  ): Response {
    // Nobody reads the body of an answer to HEAD, so it takes no stream.
    if (c.req.method === 'HEAD') return c.body(null, 200, { 'content-type': 'text/event-stream' });
    if (this.#open.size >= streamLimit)
      throw new Refusal('busy', `This server has ${streamLimit} streams open. Try again later.`);
    const stop = new AbortController();
    const signal = AbortSignal.any([stop.signal, c.req.raw.signal]);
    this.#open.add(stop);
    c.header('x-accel-buffering', 'no');
    let breakOff = (): void => {};
    const breakable = new TransformStream({
      start(controller) {
        breakOff = () => controller.error(new Error('The server cut the stream short.'));
      },
    });
    const response = streamSSE(c, async (stream) => {
      stream.onAbort(() => stop.abort());
      if (signal.aborted) stream.abort();
      let timer: NodeJS.Timeout | undefined;
      async function keepAlive(): Promise<void> {
        await stream.write(': keep-alive\n\n');
        if (!signal.aborted) timer = setTimeout(keepAlive, keepAliveMs);
      }
      try {
        await keepAlive();
        const events = follow(this.#store, this.#dispatch, id, { ...options, signal });
        for await (const message of messagesOf(events, signal)) await stream.writeSSE(message);
      } catch (error) {
        this.#onError(error, id);
        stop.abort();
      } finally {
        // An orderly end means that the session has stopped, so any other breaks the connection.
        if (signal.aborted) breakOff();
        stop.abort();
        clearTimeout(timer);
        this.#open.delete(stop);
      }
    });
    return new Response(response.body?.pipeThrough(breakable), response);
  }
}
