import type { Provider } from '@terret/kernel';
import type { LogRecord, RecordKind } from '@terret/protocol';
import type { HarnessName } from './harnesses.ts';

/** What a runner process is started with. */
export interface Orders {
  harness: HarnessName;
  sandbox: 'bubblewrap' | 'process';
  /** The URL of a module whose `sandbox` and `harness` take the place of the usual ones. */
  remoteModule?: string | undefined;
  store: string;
  directory: string;
  repo: string;
  /** The folder through which shell commands reach the effect counter. */
  counter: string;
  provider: Provider;
  capUsd: number;
  leaseMs?: number | undefined;
  force?: boolean | undefined;
  /** Breaks the write order: a record of this kind is acknowledged before it is written. */
  broken?: RecordKind | undefined;
}

/** What a runner tells the judge. It waits for the answer, so the judge can kill it just there. */
export type Report =
  | { type: 'write'; side: 'before' | 'after'; step: number; records: LogRecord[] }
  | { type: 'tool'; side: 'before' | 'after'; call: string }
  | { type: 'effect' | 'reconcile'; call: string }
  | { type: 'doing'; what: 'turn' | 'compaction' | 'approval' | 'raise' }
  | { type: 'end'; outcome: string; detail: string };

/** The answer is true only to `reconcile`, for a call whose effect has happened. */
export type Tell = (report: Report) => Promise<boolean>;
