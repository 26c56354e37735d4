import type { Draft, RecordData, StoredBlob, TerretError, Thread, Usage } from '@terret/protocol';
import type { Reply, Wire, WireRequest } from './wires/wire.ts';

/** An authenticated, parsed request for a listed model. */
export interface Incoming {
  wire: Wire;
  request: WireRequest;
  headers: Record<string, string | undefined>;
  /** Aborts when the client hangs up or the port closes. */
  signal: AbortSignal;
}

/** A reply that is in the log, under its request's number. */
export interface LoggedReply {
  request: number;
  reply: Reply;
  usage: Usage;
}

/** What the port does with one request. It calls the members in the order in which they stand. */
export interface Exchange {
  thread: Thread;
  /** What to send: the client's request, or one with the log's history in it. */
  request: WireRequest;
  /** Serve this from the log: no hold, nothing sent, nothing booked. It goes straight to `release`. */
  replay?: LoggedReply;
  /** For the hold's record. With it, the booking keeps the reply's `items` and its `step`. */
  input?: RecordData<'request'>['input'];
  /** Committed with the hold, ahead of it. */
  records?: Draft[];
  blobs?: StoredBlob[];
  /** The hold is durable. */
  onHold?(): void;
  onText?(text: string): void;
  /** Awaited before a complete response is logged. If it rejects, the reply is booked and not released. */
  beforeResponse?(): Promise<void>;
  /**
   * Decides the calls and logs their release; the client is kept waiting meanwhile. Resolves to the
   * ids that get a stand-in. It is called for every complete reply, even if the client has gone.
   * If it rejects, nothing is released and the client gets an error.
   */
  release(logged: LoggedReply): Promise<ReadonlySet<string>>;
  /** Called exactly once, last. `error` is why the client did not get a whole reply. */
  onEnd?(error?: TerretError): void;
}

/** Places a request. If it rejects, the client gets the error and nothing is sent. */
export type Router = (incoming: Incoming) => Promise<Exchange>;
