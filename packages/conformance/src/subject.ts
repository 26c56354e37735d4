import type { Driver, Sandbox } from '@terret/harness-core';
import type { JsonObject } from '@terret/protocol';
import type { ScriptedCall } from '@terret/testkit';

/** A driver, and what the scripted model must know to work its harness. */
export interface Subject {
  driver: Driver;
  /** The contract's `harness` options, without `kind`. */
  config?: JsonObject;
  /** It must run real programs on this machine, `node` among them. */
  sandbox: Sandbox;
  /** With its provider, `anthropic` or `openai`. The default is the driver's. */
  model?: string;
  /** A call of the harness's shell tool. Needed unless that is `bash` or `Bash` and takes `{ command }`. */
  shell?(command: string): ScriptedCall;
  /** A call that asks the user this. Needed if any tool is classified as a question. */
  question?(text: string): ScriptedCall;
  /** A count of input tokens at which the harness compacts by itself. Omit it if it never does. */
  compactsAt?: number;
  /** Needed if the driver declares `subagents`. */
  subagent?: {
    start(task: string): ScriptedCall;
    /** Where starting does not wait: the call that does, given the result of starting. */
    wait?(started: string): ScriptedCall;
    /** Whether the driver emits `parent` events. */
    namesParent: boolean;
  };
}
