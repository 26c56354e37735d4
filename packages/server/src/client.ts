// This entry point runs in a browser, so it takes only types from the rest of Terret.
import type { Approval, SessionEvent, SignedReceipt, Status, Summary } from '@terret/protocol';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type {
  Delivered,
  Diff,
  ForkBody,
  Identity,
  Pool,
  PoolBody,
  ProfileInfo,
  PullRequestBody,
  ResumeBody,
  SpendQuery,
  SpendRow,
  StartBody,
  SteerBody,
  TurnBody,
  Verdict,
  WholeResult,
} from './api/schemas.ts';
import { isAtRest } from './work/due.ts';

/** The server's answer to a request that it did not carry out. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly status: number;
  readonly code: string;

  constructor(status: number, code: string, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

export interface ClientOptions {
  url: string;
  /** Leave it out where a cookie or a proxy signs the caller in. */
  token?: string | undefined;
  /** The default is the global one. */
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
}

export interface EventsOptions {
  after?: number;
  signal?: AbortSignal;
  /** Stays open for later turns. */
  follow?: boolean;
  /** The `createdAt` of the session whose records `after` counts. If another has its id by now, that is a `conflict`. */
  createdAt?: string;
  /** Called each time the stream opens. Live text from before a break does not continue. */
  onOpen?(): void;
  /** Called each time it breaks, or cannot be opened. */
  onBreak?(error: unknown): void;
}

export interface ListQuery {
  after?: string;
  limit?: number;
  status?: Status;
  /** Words that must all occur, in any case, in a session's id, prompts, repository, label or other names. */
  q?: string;
  repo?: string;
  label?: string;
  profile?: string;
  check?: 'passed' | 'failed';
  /** Whether it has a pull request. */
  pr?: boolean;
}

export interface Client {
  start(id: string, body: StartBody): Promise<Summary>;
  send(id: string, body: TurnBody): Promise<Summary>;
  resume(id: string, body?: ResumeBody): Promise<Summary>;
  steer(id: string, text: string, options?: Omit<SteerBody, 'text'>): Promise<Summary>;
  /** Steering that waits for the turn to go on, and is not in the log yet. */
  steering(id: string): Promise<Array<{ text: string }>>;
  /** With `turn`, it is refused if the session is at any other. */
  cancel(id: string, options?: { turn?: number }): Promise<Summary>;
  fork(from: string, body: ForkBody): Promise<Summary>;
  /** Pushes the session's branch, and opens or updates its pull request. */
  pr(id: string, body?: PullRequestBody): Promise<Delivered>;
  show(id: string): Promise<Summary>;
  list(query?: ListQuery): Promise<Summary[]>;
  /** Ends once the session has stopped and waits for no approval. A broken stream is taken up where it was. */
  events(id: string, options?: EventsOptions): AsyncIterable<SessionEvent>;
  /** Resolves when the turn has stopped, with any status, `awaiting_approval` included. */
  wait(id: string, options?: { signal?: AbortSignal }): Promise<Summary>;
  diff(id: string, query?: { step?: number }): Promise<Diff>;
  /** The exact bytes for `git apply`. */
  patch(id: string, query?: { step?: number }): Promise<Blob>;
  receipt(id: string): Promise<SignedReceipt>;
  approvals(): Promise<Approval[]>;
  /** Whether an approval is still open, or else who decided it and how. */
  verdict(approval: string): Promise<Verdict>;
  approve(approval: string, reason?: string): Promise<Summary>;
  deny(approval: string, reason?: string): Promise<Summary>;
  answer(approval: string, text: string): Promise<Summary>;
  spend(query?: SpendQuery): Promise<SpendRow[]>;
  /** All of the result whose record has this sequence number. */
  result(id: string, seq: number): Promise<WholeResult>;
  me(): Promise<Identity>;
  profiles(): Promise<ProfileInfo[]>;
  pools(): Promise<Pool[]>;
  setPool(name: string, body: PoolBody): Promise<Pool>;
}

const pauseMs = 250;
/** Failures in a row that `events` and `wait` outlast: about a minute's. */
const failureLimit = 20;
/** The server sends a comment every 25 seconds, so a stream that is silent for this long is dead. */
const silenceMs = 45_000;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
const session = (id: string, rest = ''): string => `sessions/${encodeURIComponent(id)}${rest}`;
const approval = (id: string, action?: string): string =>
  `approvals/${encodeURIComponent(id)}${action ? `/${action}` : ''}`;

/** Throws the error unless waiting may cure it. */
async function outlast(error: unknown, failures: number, signal: AbortSignal | undefined): Promise<void> {
  signal?.throwIfAborted();
  if ((error instanceof ApiError && error.status < 502) || failures > failureLimit) throw error;
  await pause(pauseMs * failures);
}

/** Aborts `connection` if `next` takes too long. The time that a slow reader takes does not count. */
async function unlessSilent<T>(connection: AbortController, next: Promise<T>): Promise<T> {
  const timer = setTimeout(() => connection.abort(new Error('The server has gone silent.')), silenceMs);
  return next.finally(() => clearTimeout(timer));
}

export function createClient({ url, token, fetch: send }: ClientOptions): Client {
  async function call(path: string, query: object, init: RequestInit): Promise<Response> {
    const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined));
    const headers = {
      ...(token !== undefined && { authorization: `Bearer ${token}` }),
      ...(init.body && { 'content-type': 'application/json' }),
    };
    const response = await (send ?? fetch)(`${url.replace(/\/$/, '')}/v1/${path}?${search}`, {
      ...init,
      headers,
    });
    if (response.ok) return response;
    // A proxy in between answers in its own words.
    const { error } = Object(await response.json().catch(() => ({})));
    const { status } = response;
    throw new ApiError(status, error?.code ?? 'internal', error?.message ?? `The server answered ${status}.`);
  }
  const get = async <Answer>(path: string, query = {}, signal: AbortSignal | null = null): Promise<Answer> =>
    (await call(path, query, { signal })).json() as Promise<Answer>;
  const post = async <Answer = Summary>(path: string, body = {}, method = 'POST'): Promise<Answer> =>
    (await call(path, {}, { method, body: JSON.stringify(body) })).json() as Promise<Answer>;

  return {
    start: (id, body) => post(session(id), body, 'PUT'),
    send: (id, body) => post(session(id, '/turns'), body),
    resume: (id, body) => post(session(id, '/resume'), body),
    steer: (id, text, { key, turn } = {}) => post(session(id, '/steer'), { text, key, turn }),
    steering: (id) => get(session(id, '/steering')),
    cancel: (id, { turn } = {}) => post(session(id, '/cancel'), { turn }),
    fork: (from, body) => post(session(from, '/fork'), body),
    pr: (id, body) => post(session(id, '/pr'), body),
    show: (id) => get(session(id)),
    list: (query) => get('sessions', query),
    diff: (id, query) => get(session(id, '/diff'), query),
    patch: async (id, query = {}) => (await call(session(id, '/patch'), query, {})).blob(),
    receipt: (id) => get(session(id, '/receipt')),
    approvals: () => get('approvals'),
    verdict: (id) => get(approval(id)),
    approve: (id, reason) => post(approval(id, 'approve'), { reason }),
    deny: (id, reason) => post(approval(id, 'deny'), { reason }),
    answer: (id, text) => post(approval(id, 'answer'), { text }),
    spend: (query) => get('spend', query),
    result: (id, seq) => get(session(id, `/results/${seq}`)),
    me: () => get('me'),
    profiles: () => get('profiles'),
    pools: () => get('pools'),
    setPool: (name, body) => post(`pools/${encodeURIComponent(name)}`, body, 'PUT'),

    async *events(id, { after = 0, signal, follow, createdAt, onOpen, onBreak } = {}) {
      for (let failures = 1; ; failures++) {
        const connection = new AbortController();
        const init = { signal: AbortSignal.any([connection.signal, ...(signal ? [signal] : [])]) };
        try {
          const opening = call(session(id, '/events'), { after, follow, createdAt }, init);
          const { body, headers } = await unlessSilent(connection, opening);
          createdAt ??= headers.get('terret-created-at') ?? undefined;
          onOpen?.();
          const messages: EventSourceMessage[] = [];
          const parser = createParser({ onEvent: (message) => messages.push(message) });
          // Safari cannot iterate over a stream.
          const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
          for (;;) {
            const chunk = reader && (await unlessSilent(connection, reader.read()));
            if (!chunk || chunk.done) return;
            failures = 1;
            parser.feed(chunk.value);
            for (const { id: seq, data } of messages.splice(0)) {
              if (seq) after = Number(seq);
              yield JSON.parse(data);
            }
          }
        } catch (error) {
          if (!signal?.aborted) onBreak?.(error);
          await outlast(error, failures, signal);
        } finally {
          connection.abort();
        }
      }
    },

    async wait(id, { signal } = {}) {
      for (let failures = 0; ; await pause(pauseMs)) {
        try {
          const summary = await get<Summary>(session(id), {}, signal);
          if (isAtRest(summary)) return summary;
          failures = 0;
        } catch (error) {
          await outlast(error, ++failures, signal);
        }
      }
    },
  };
}
