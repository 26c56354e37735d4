import type { Price, Thread, Usage } from '@terret/protocol';

interface RequestFacts {
  session: string;
  /** As the contract names it, with its provider. */
  model: string;
  thread: Thread;
  label?: string;
}

export interface PlannedRequest extends RequestFacts {
  /** The most that it can cost. Its hold may be less. */
  maxUsd: number;
}

export interface BookedRequest extends RequestFacts {
  /** Its number within the session. */
  request: number;
  outcome: 'complete' | 'failed' | 'cut';
  costUsd: number;
  /** The cost is a bound, because the provider's own count is missing. */
  estimate: boolean;
  usage?: Usage | undefined;
  price?: Price | undefined;
  gatewayUsd?: number | undefined;
}

/** A host's own say in what is spent. */
export interface PortHooks {
  /** Return `{ refuse }` to stop the client as a spent budget does. If it throws, nothing is sent either. */
  beforeRequest?(request: PlannedRequest): Refused | undefined | Promise<Refused | undefined>;
  /** Sees each booking once it is durable. If it throws, the booking stands and the process gets a warning. */
  afterRequest?(booking: BookedRequest): unknown;
}

type Refused = { refuse: string };
