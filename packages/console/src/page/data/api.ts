import type { Approval, SessionEvent, Status, Summary } from '@terret/protocol';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { queryString } from './route.ts';

export interface Decision {
  verdict: 'approve' | 'deny' | 'answer';
  /** The reason, or the answer. */
  text: string | undefined;
}

/** The server sends a comment every 15 seconds, so a stream that is silent for this long is dead. */
const silenceMs = 45_000;

const session = (id: string): string => `sessions/${encodeURIComponent(id)}`;

/** The routes that the console uses. Addresses are relative, so it works under a proxy's prefix. */
export class Api {
  readonly #token: string;
  readonly #onRefused: () => void;

  constructor(token: string, onRefused: () => void) {
    this.#token = token;
    this.#onRefused = onRefused;
  }

  identity(signal: AbortSignal): Promise<{ name: string; scopes: string[] }> {
    return this.#get('me', signal);
  }

  sessions(
    page: { status?: Status; after?: string; limit: number },
    signal: AbortSignal,
  ): Promise<Summary[]> {
    return this.#get(`sessions${queryString(page)}`, signal);
  }

  session(id: string, signal: AbortSignal): Promise<Summary> {
    return this.#get(session(id), signal);
  }

  diff(id: string, step: string, signal: AbortSignal): Promise<{ patch: string }> {
    return this.#get(`${session(id)}/diff${queryString({ step })}`, signal);
  }

  approvals(signal: AbortSignal): Promise<Approval[]> {
    return this.#get('approvals', signal);
  }

  decide(approval: string, { verdict, text }: Decision): Promise<Summary> {
    const body = verdict === 'answer' ? { text } : { reason: text };
    return this.#post(`approvals/${encodeURIComponent(approval)}/${verdict}`, body);
  }

  /** With its number, a turn that is sent again after a lost answer starts only once. */
  send(id: string, prompt: string, turn: number): Promise<Summary> {
    return this.#post(`${session(id)}/turns`, { prompt, turn });
  }

  steer(id: string, text: string): Promise<Summary> {
    return this.#post(`${session(id)}/steer`, { text });
  }

  resume(id: string, budgetUsd: number | undefined): Promise<Summary> {
    return this.#post(`${session(id)}/resume`, { budgetUsd });
  }

  cancel(id: string): Promise<Summary> {
    return this.#post(`${session(id)}/cancel`, {});
  }

  fork(from: string, fork: { id: string; step: number; prompt?: string }): Promise<Summary> {
    return this.#post(`${session(from)}/fork`, fork);
  }

  /** Resolves once connected, with the events after record `after`. */
  async events(id: string, after: number, signal: AbortSignal): Promise<ReadableStream<SessionEvent>> {
    const dead = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    function heard(): void {
      clearTimeout(timer);
      timer = setTimeout(() => dead.abort(new Error('The server has gone silent.')), silenceMs);
    }
    heard();
    const { body } = await this.#fetch(`${session(id)}/events?follow=true`, {
      headers: after > 0 ? { 'last-event-id': String(after) } : {},
      signal: AbortSignal.any([signal, dead.signal]),
    });
    if (!body) throw new Error('The server sent no events.');
    return body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream({ onComment: heard }))
      .pipeThrough(
        new TransformStream({
          transform({ data }, events) {
            heard();
            events.enqueue(JSON.parse(data));
          },
        }),
      );
  }

  async #get<T>(path: string, signal: AbortSignal): Promise<T> {
    return (await this.#fetch(path, { signal })).json();
  }

  async #post<T>(path: string, body: object): Promise<T> {
    const headers = { 'content-type': 'application/json' };
    return (await this.#fetch(path, { method: 'POST', headers, body: JSON.stringify(body) })).json();
  }

  async #fetch(path: string, init: RequestInit & { headers?: Record<string, string> }): Promise<Response> {
    // No token of the server's has other characters, and a header could not carry them.
    const token = /^[!-~]+$/.test(this.#token) ? this.#token : '';
    const headers = { ...init.headers, authorization: `Bearer ${token}` };
    const response = await fetch(`v1/${path}`, { ...init, headers }).catch((cause) => {
      throw new Error('The server cannot be reached.', { cause });
    });
    if (response.ok) return response;
    if (response.status === 401) this.#onRefused();
    // A proxy's own error page is not JSON.
    const explained = response.headers.get('content-type')?.includes('json') && (await response.json());
    throw new Error(explained?.error?.message ?? `The server answered with status ${response.status}.`);
  }
}
