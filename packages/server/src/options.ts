import type { Contract } from '@terret/protocol';
import type { Runner } from '@terret/runner';

/**
 * A runner, or a way to get one that has the harnesses and the sandbox that a contract names. All
 * must share one store. They stay the caller's to close.
 */
export type Runners = Runner | ((contract: Contract) => Promise<Runner>);

export const runnerFor = async (runners: Runners, contract: Contract = {}): Promise<Runner> =>
  typeof runners === 'function' ? runners(contract) : runners;

/** Hears of failures that no request or session can be told of. */
export type OnError = (error: unknown, session?: string) => void;

export const warn: OnError = (error, session) =>
  process.emitWarning(session ? `Session ${session}: ${error}` : String(error));
