import type { LogRecord } from '@terret/protocol';
import type { SeenRequest } from '@terret/testkit';

interface Purchase {
  request: SeenRequest;
  /** It asked for a summary, not for a step. */
  summary: boolean;
  /** The cap in force when it arrived. */
  capUsd: number;
}

interface Effect {
  call: string;
  /** The trail that a shell call saw in its workspace. */
  files?: string[];
  /** Whether anyone had answered an approval by then. */
  answered: boolean;
}

/** All that one job is judged by. None of it comes from the kernel's fold, summary or ledger. */
export interface Evidence {
  /** Every request that the provider got. */
  purchases: Purchase[];
  effects: Effect[];
  /** Every record that a runner was told is durable, or that the store holds at the end. */
  records: LogRecord[];
  /** What the log in the store books, in the end. */
  bookedNano: number;
  /** The epochs that a kill ended. */
  killedEpochs: number[];
  /** The trail in the job's final diff. */
  files: string[];
  survivors: string[];
  /** How the last runner ended. */
  outcome: string;
}
