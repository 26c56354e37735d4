import {
  type Draft,
  type Effort,
  type JsonObject,
  type RecordData,
  resolveContract,
  type Summary,
  TerretError,
} from '@terret/protocol';
import { abortable } from './abortable.ts';
import type { Attempt } from './attempt.ts';
import { type Run, stopDraft } from './drive.ts';
import { compileSchema } from './json-schema.ts';
import { demandOutput } from './output.ts';
import type { Plan } from './plan.ts';
import { isSettled, type SessionState } from './state.ts';
import { summarize } from './summarize.ts';
import { Halt } from './supervisor.ts';
import { assertFirstPrompt, assertText, promptDigest } from './text.ts';
import { startTurn, type Turn } from './turn.ts';

export interface SendOptions {
  /** Cancels the turn. */
  signal?: AbortSignal | undefined;
  effort?: Effort | undefined;
  maxRequests?: number | undefined;
  /** A JSON Schema that the answer must fit. The result has it as `output`. */
  outputSchema?: JsonObject | undefined;
}

export interface ResumeOptions {
  /** Cancels the turn. */
  signal?: AbortSignal | undefined;
  /** A new total for the session. */
  budgetUsd?: number | 'none' | undefined;
}

export interface EnqueueOptions extends Omit<SendOptions & ResumeOptions, 'signal'> {
  prompt?: string | undefined;
}

const goOn = 'Go on from where the conversation stands.';

/** Throws if no session could take this turn. */
export function assertSendable(prompt: string, { maxRequests, outputSchema }: SendOptions): void {
  assertText(prompt, 'prompt');
  if (outputSchema) compileSchema(outputSchema, 'The output schema');
  if (maxRequests !== undefined && !(Number.isInteger(maxRequests) && maxRequests >= 0)) {
    throw new TerretError('invalid_config', 'maxRequests must be a whole number.');
  }
}

/** A handle on a session. It holds the lease until it is closed. A wrong state throws `wrong_state`. */
export class Session implements AsyncDisposable {
  readonly id: string;
  /** Resolves once `close` has ended, whether or not it threw. */
  readonly closed: Promise<void>;
  readonly #markClosed: () => void;
  readonly #attempt: Attempt;
  #closing: Promise<void> | undefined;

  /** Handles come from `runner.open`. */
  constructor(attempt: Attempt) {
    this.#attempt = attempt;
    this.id = attempt.journal.id;
    ({ promise: this.closed, resolve: this.#markClosed } = Promise.withResolvers<void>());
  }

  get summary(): Summary {
    const summary = summarize(this.#state);
    return summary.status === 'running' && !this.#attempt.supervisor
      ? { ...summary, status: 'interrupted' }
      : summary;
  }

  /** Starts a turn, on the live harness if there is one. It supersedes a turn that failed or ran out. */
  send(prompt: string, options: SendOptions = {}): Turn {
    return this.#drive(options.signal, this.#prompted(prompt, options));
  }

  /** Logs a turn for a worker to run, and starts nothing. With no prompt, it hands over the open turn. */
  async enqueue({ prompt, budgetUsd, ...options }: EnqueueOptions = {}): Promise<void> {
    this.#assertIdle();
    const { journal } = this.#attempt;
    const { turn, history } = this.#state;
    const text = prompt ?? (!turn && history.length > 0 ? goOn : undefined);
    if (text === undefined && isSettled(this.#state))
      throw new TerretError('wrong_state', `Session ${this.id} has no open turn. Send it a prompt.`);
    const opening = text === undefined ? [] : this.#prompted(text, options)(await this.#attempt.plan());
    const queue: Draft = { kind: 'queue', data: { turn: (turn?.turn ?? 0) + (text === undefined ? 0 : 1) } };
    await journal.append((state) =>
      text === undefined && isSettled(state) ? [] : [...this.#budget(budgetUsd), ...opening, queue],
    );
  }

  /** Ends the open turn as `failed`, where it cannot even be started. It stays resumable. */
  async abandon(error: TerretError): Promise<void> {
    this.#assertIdle();
    await this.#attempt.journal.append((state) =>
      state.turn && !isSettled(state) ? [stopDraft(state.turn.turn, new Halt('failed', error), String)] : [],
    );
  }

  #budget(usd: ResumeOptions['budgetUsd']): Draft[] {
    if (usd === undefined) return [];
    const contract = resolveContract(this.#state.contract, { budget: { usd } });
    return [{ kind: 'contract', data: { contract, reason: 'budget' } }];
  }

  #prompted(prompt: string, options: SendOptions): (plan: Plan) => Draft[] {
    assertSendable(prompt, options);
    const { effort, maxRequests, outputSchema } = options;
    return this.#opening(prompt, ({ harness }) => {
      if (!harness)
        throw new TerretError('wrong_state', `Session ${this.id} has no harness to take a prompt.`);
      if (effort && !harness.driver.capabilities.efforts.includes(effort)) {
        throw new TerretError(
          'capability_unsupported',
          `The harness ${harness.driver.kind} does not support effort: ${effort}.`,
        );
      }
      return {
        ...(effort && { effort }),
        ...(maxRequests !== undefined && { maxRequests }),
        ...(outputSchema && { outputSchema }),
      };
    });
  }

  /** Runs a shell command as a turn, with no harness. Its output comes as text events. */
  exec(command: string, options: { signal?: AbortSignal | undefined } = {}): Turn {
    assertText(command, 'command');
    return this.#drive(
      options.signal,
      this.#opening(command, () => ({ exec: true })),
    );
  }

  /** Goes on with the open turn. For a completed or cancelled one, it only gives the result again. */
  resume({ signal, budgetUsd }: ResumeOptions = {}): Turn {
    this.#assertIdle();
    const { turn, history } = this.#state;
    // A fork has a conversation, and no turn of its own yet.
    if (!turn && history.length > 0 && budgetUsd === undefined) return this.send(goOn, { signal });
    if (!turn)
      throw new TerretError('wrong_state', `Session ${this.id} has no turn to resume. Send it a prompt.`);
    const budget = this.#budget(budgetUsd);
    if (isSettled(this.#state)) return this.#report(budget);
    return this.#drive(signal, () => [
      ...budget,
      ...(isSettled(this.#state) ? [] : [{ kind: 'resume', data: { turn: turn.turn } } as const]),
    ]);
  }

  /**
   * `send` for a job that may be retried. The first call starts the turn. A later one with the same
   * prompt resumes it, or gives its result if it has ended for good. Another prompt is an error.
   */
  run(prompt: string, options: SendOptions = {}): Turn {
    const { turn } = this.#state;
    if (!turn) return this.send(prompt, options);
    assertFirstPrompt(this.#state, prompt);
    this.#assertIdle();
    const final = turn.stop?.status === 'failed' && !turn.stop.error?.retryable;
    return final ? this.#report([]) : this.resume({ signal: options.signal });
  }

  /** Adds text to the running turn. It is durable when this resolves, and goes out with the next request. */
  async steer(text: string): Promise<void> {
    assertText(text, 'text');
    this.#assertOpen();
    const { mask } = await this.#attempt.plan();
    await this.#attempt.journal.append(({ turn }) => {
      if (!turn || turn.stop || turn.exec)
        throw new TerretError('wrong_state', `Session ${this.id} has no running turn to steer.`);
      return [{ kind: 'message', data: { source: 'steer', text: mask.text(text) } }];
    });
  }

  /** Starts the sandbox and the harness ahead of a prompt. */
  async warm(): Promise<void> {
    await this.#between((run) => run.launch({ harness: true }));
  }

  /** Has the harness replace the conversation by a summary. The log keeps every record. */
  async compact({ instructions }: { instructions?: string | undefined } = {}): Promise<void> {
    if (this.#state.steps === 0)
      throw new TerretError('wrong_state', `Session ${this.id} has nothing to compact.`);
    await this.#between(async (run) => {
      const { harness: planned, mask } = await this.#attempt.plan();
      if (!planned?.driver.capabilities.compaction)
        throw new TerretError(
          'capability_unsupported',
          `The harness ${planned?.driver.kind} does not support manual compaction.`,
        );
      const { harness } = await run.launch({ harness: true });
      if (!harness?.session.compact)
        throw new TerretError('capability_unsupported', 'The harness cannot compact in this sandbox.');
      const { signal } = run.supervisor;
      harness.compactions.manual = true;
      await abortable(
        harness.session.compact({ ...(instructions && { instructions: mask.text(instructions) }), signal }),
        signal,
      );
      if (!harness.compactions.pending)
        throw (
          run.supervisor.providerError ?? new TerretError('protocol_parse', 'The harness made no summary.')
        );
      await harness.compactions.report();
      harness.compactions.manual = false;
    });
  }

  /** Lets calls in flight finish for up to `drainMs`, starts nothing new, and leaves the turn resumable. */
  async pause({ drainMs = 30_000 }: { drainMs?: number } = {}): Promise<void> {
    this.#attempt.supervisor?.pause(drainMs);
    await this.#attempt.idle();
  }

  /** Settles the open turn, so that it is never resumed. With no open turn it does nothing. */
  async cancel(): Promise<void> {
    this.#assertOpen();
    await this.#attempt.cancel();
  }

  /** Pauses a running turn at once, ends every process and gives up the lease. The session stays resumable. */
  close(): Promise<void> {
    this.#closing ??= this.pause({ drainMs: 0 })
      .then(() => this.#attempt.close())
      .finally(this.#markClosed);
    return this.#closing;
  }

  /** Closes the handle and removes the session from the store. */
  async destroy(): Promise<void> {
    this.#assertOpen();
    await this.close();
    await this.#attempt.journal.store.remove(this.id);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  get #state(): SessionState {
    return this.#attempt.journal.state;
  }

  #assertOpen(): void {
    if (this.#closing)
      throw new TerretError('session_closed', `This handle on session ${this.id} is closed. Open it again.`);
    this.#attempt.journal.signal.throwIfAborted();
    if (this.#state.moved)
      throw new TerretError(
        'wrong_state',
        `Session ${this.id} was exported, and goes on where it is imported.`,
      );
  }

  #assertIdle(): void {
    this.#assertOpen();
    if (this.#attempt.supervisor)
      throw new TerretError('wrong_state', `Session ${this.id} is busy. Steer its turn, or wait for it.`);
  }

  #assertBetweenTurns(): void {
    this.#assertIdle();
    const { status } = this.summary;
    if (['queued', 'interrupted', 'paused', 'awaiting_approval'].includes(status)) {
      throw new TerretError(
        'wrong_state',
        `Session ${this.id} has an open turn (${status}). Resume or cancel it first.`,
      );
    }
  }

  async #between(work: (run: Run) => Promise<unknown>): Promise<void> {
    this.#assertBetweenTurns();
    await this.#attempt.supervise(
      () => {},
      (run) =>
        work(run).catch(async (reason) => {
          await run.land();
          const halt = Halt.from(reason);
          throw halt.error ?? new TerretError('aborted', halt.message);
        }),
    );
  }

  #opening(prompt: string, details: (plan: Plan) => Partial<RecordData<'turn'>>): (plan: Plan) => Draft[] {
    this.#assertBetweenTurns();
    return (plan) => {
      const turn = (this.#state.turn?.turn ?? 0) + 1;
      const data = { turn, prompt: plan.mask.text(prompt), ...details(plan) };
      if (data.exec && data.prompt !== prompt)
        throw new TerretError(
          'invalid_config',
          "The command holds a secret's value. Use the secret's variable instead.",
        );
      const demand: Draft[] = data.outputSchema
        ? [{ kind: 'message', data: { source: 'demand', text: demandOutput(data.outputSchema) } }]
        : [];
      return [{ kind: 'turn', data: { ...data, digest: promptDigest(this.#state, prompt) } }, ...demand];
    };
  }

  #drive(signal: AbortSignal | undefined, opening: (plan: Plan) => Draft[]): Turn {
    const attempt = this.#attempt;
    return startTurn(attempt.journal, (emitText) =>
      attempt.supervise(emitText, async (run) => {
        const cancel = (): void => run.supervisor.halt('cancelled');
        if (signal?.aborted) cancel();
        signal?.addEventListener('abort', cancel);
        try {
          return await attempt.runTurn(run, opening);
        } finally {
          signal?.removeEventListener('abort', cancel);
        }
      }),
    );
  }

  #report(drafts: Draft[]): Turn {
    const { journal } = this.#attempt;
    return startTurn(journal, () => journal.append(drafts).then(() => this.summary));
  }
}
