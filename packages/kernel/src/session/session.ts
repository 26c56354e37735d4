import { type Draft, type RecordData, type Summary, TerretError } from '@terret/protocol';
import { isSettled, type SessionState } from '../log/state.ts';
import { summarize } from '../log/summarize.ts';
import { assertFirstPrompt, assertText } from '../log/text.ts';
import type { Attempt } from './attempt.ts';
import { compactByHand } from './compact-by-hand.ts';
import { type Run, stopDraft } from './drive.ts';
import {
  assertBetweenTurns,
  type BudgetChange,
  budgetDrafts,
  commandOpening,
  impliedPrompt,
  type Opening,
  promptOpening,
  resumption,
  type SendOptions,
} from './opening.ts';
import { outputParser, withParsedOutput } from './output.ts';
import { Halt } from './supervisor.ts';
import { startTurn, type Turn } from './turn.ts';

export interface ResumeOptions extends BudgetChange {
  /** Cancels the turn. */
  signal?: AbortSignal | undefined;
}

export interface EnqueueOptions extends Omit<SendOptions & ResumeOptions, 'signal'> {
  prompt?: string | undefined;
}

type TurnOptions = Pick<SendOptions, 'signal' | 'onto' | 'outputSchema'>;

/** A handle on a session. It holds the lease until it is closed. A wrong state throws `wrong_state`. */
export class Session implements AsyncDisposable {
  readonly id: string;
  /** Resolves once `close` has ended, whether or not it threw. */
  readonly closed: Promise<void>;
  readonly #markClosed: () => void;
  readonly #attempt: Attempt;
  #closing: Promise<void> | undefined;

  /** @internal Handles come from `runner.open`. */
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
  send<Output = unknown>(prompt: string, options: SendOptions<Output> = {}): Turn<Output> {
    return this.#begin(options, promptOpening(prompt, options)) as Turn<Output>;
  }

  /** Logs a turn for a worker to run, and starts nothing. With no prompt, it hands over the open turn. */
  async enqueue({ prompt, ...options }: EnqueueOptions = {}): Promise<void> {
    this.#assertIdle();
    const { journal } = this.#attempt;
    const text = prompt ?? impliedPrompt(this.#state);
    if (text !== undefined) this.#assertBetweenTurns();
    else if (isSettled(this.#state))
      throw new TerretError('wrong_state', `Session ${this.id} has no open turn. Send it a prompt.`);
    const opening = text === undefined ? undefined : promptOpening(text, options);
    const plan = opening && (await this.#attempt.plan());
    if (options.onto && !opening) throw new TerretError('invalid_config', 'onto needs a prompt.');
    const move = await this.#attempt.prepareMove(options.onto);
    const blobs = [...move.blobs];
    await journal.append((state) => {
      if (!opening && isSettled(state)) return [];
      const turn = (state.turn?.turn ?? 0) + (opening ? 1 : 0);
      return [
        ...budgetDrafts(state, options),
        ...move.drafts(state),
        ...(plan ? opening(state, plan, blobs) : []),
        { kind: 'queue', data: { turn } },
      ];
    }, blobs);
  }

  /** Ends the open turn as `failed`, where it cannot even be started. It stays resumable. */
  async abandon(error: TerretError): Promise<void> {
    this.#assertIdle();
    await this.#attempt.journal.append((state) =>
      state.turn && !isSettled(state) ? [stopDraft(state.turn.turn, new Halt('failed', error), String)] : [],
    );
  }

  /** Logs the intent or the outcome of an effect on a forge. The caller keeps credentials out of it. */
  async logDelivery(data: RecordData<'delivery'>): Promise<void> {
    this.#assertIdle();
    await this.#attempt.journal.append([{ kind: 'delivery', data }]);
  }

  /** Runs a shell command as a turn, with no harness. Its output comes as text events. */
  exec(command: string, options: { signal?: AbortSignal | undefined } = {}): Turn {
    return this.#begin(options, commandOpening(command));
  }

  /** Goes on with the open turn. For a completed or cancelled one, it only gives the result again. */
  resume({ signal, ...change }: ResumeOptions = {}): Turn {
    return this.#resume({ signal }, change);
  }

  #resume(options: TurnOptions, change: BudgetChange): Turn {
    this.#assertIdle();
    const prompt = impliedPrompt(this.#state);
    if (!prompt && !this.#state.turn)
      throw new TerretError('wrong_state', `Session ${this.id} has no turn to resume. Send it a prompt.`);
    const budget = budgetDrafts(this.#state, change);
    if (!prompt && isSettled(this.#state)) return this.#report(options, budget);
    const opening = prompt ? promptOpening(prompt, {}) : resumption;
    return this.#drive(options, (state, plan, blobs) => [...budget, ...opening(state, plan, blobs)]);
  }

  /**
   * `send` for a job that may be retried. The first call starts the turn. A later one with the same
   * prompt resumes it, or gives its result if it has ended for good. Another prompt is an error.
   */
  run<Output = unknown>(
    prompt: string,
    { budget, ...options }: SendOptions<Output> & Pick<BudgetChange, 'budget'> = {},
  ): Turn<Output> {
    const { turn } = this.#state;
    if (!turn) return this.send(prompt, options);
    assertFirstPrompt(this.#state, prompt);
    this.#assertIdle();
    // What the machine lacked, such as an image or a running engine, may be there by now.
    const mayPass = turn.stop?.error?.retryable || turn.stop?.error?.code === 'not_installed';
    const final = turn.stop?.status === 'failed' && !mayPass;
    const again = { signal: options.signal, outputSchema: options.outputSchema };
    return (final ? this.#report(again, []) : this.#resume(again, { budget })) as Turn<Output>;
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
    // A launch's first checkpoint is its slowest, since nothing is known of the files yet.
    await this.#between(async (run) => (await run.launch({ harness: true })).checkpoint());
  }

  /** Has the harness replace the conversation by a summary. The log keeps every record. */
  async compact({ instructions }: { instructions?: string | undefined } = {}): Promise<void> {
    if (this.#state.steps === 0)
      throw new TerretError('wrong_state', `Session ${this.id} has nothing to compact.`);
    await this.#between((run) => compactByHand(run, instructions));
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
    await this.#attempt.remove();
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
    assertBetweenTurns(this.summary);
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

  #begin(options: TurnOptions, opening: Opening): Turn {
    this.#assertBetweenTurns();
    return this.#drive(options, opening);
  }

  #drive({ signal, onto, outputSchema }: TurnOptions, opening: Opening): Turn {
    const parser = outputSchema && outputParser(outputSchema);
    const attempt = this.#attempt;
    return startTurn(attempt.journal, (emitText) =>
      attempt.supervise(emitText, async (run) => {
        const cancel = (): void => run.supervisor.halt('cancelled');
        if (signal?.aborted) cancel();
        signal?.addEventListener('abort', cancel);
        try {
          return await withParsedOutput(
            await attempt.runTurn({ ...run, outputParser: parser }, opening, onto),
            parser,
          );
        } finally {
          signal?.removeEventListener('abort', cancel);
        }
      }),
    );
  }

  #report({ outputSchema }: TurnOptions, drafts: Draft[]): Turn {
    const parser = outputSchema && outputParser(outputSchema);
    const { journal } = this.#attempt;
    return startTurn(journal, () =>
      journal.append(drafts).then(() => withParsedOutput(this.summary, parser)),
    );
  }
}
