import { join } from 'node:path';
import type { HarnessEvent, HarnessSession, SandboxSession, Skill } from '@terret/harness-core';
import { type Draft, fromPayload, type Message, TerretError } from '@terret/protocol';
import type { Router } from '../port/exchange.ts';
import { createGate } from '../port/gate.ts';
import { startPort } from '../port/port.ts';
import { wires } from '../port/wires/index.ts';
import { abortable } from './abortable.ts';
import { type Asking, awaitDecisions } from './approvals.ts';
import { Checkpoints } from './checkpoints.ts';
import { runCommand } from './commands.ts';
import { Compactions } from './compaction.ts';
import { type Enclosure, type EnclosureParts, openEnclosure } from './enclosure.ts';
import { History, pendingResults, toConversation } from './history.ts';
import type { Host, Site } from './host.ts';
import type { Journal } from './journal.ts';
import { judging } from './judge.ts';
import { MainThread } from './main-thread.ts';
import type { HarnessPlan, Plan } from './plan.ts';
import { closeOpenCalls, recoveryNotes } from './recovery.ts';
import { logResults } from './results.ts';
import { createRouter } from './router.ts';
import { dialectOf, findCall, runningCalls, servedHistory } from './state.ts';
import { ToolRunner } from './tool-runner.ts';

export interface LiveHarness {
  session: HarnessSession;
  main: MainThread;
  compactions: Compactions;
}

const closeGraceMs = 3000;

/** Closes a harness once it has opened. One that takes too long over either is left to end with its sandbox. */
async function closeHarness(opening: Promise<HarnessSession>): Promise<void> {
  const closed = opening.then(
    (session) => session.close(),
    // Whoever began the opening has its error.
    () => {},
  );
  const late = AbortSignal.timeout(closeGraceMs);
  await abortable(closed, late).catch((error) => {
    if (error !== late.reason) throw error;
    closed.catch((cause) => process.emitWarning(`A harness did not close: ${cause}`));
  });
}

/**
 * One fresh workspace, sandbox and harness, built from the log. Starting one is the only recovery
 * path: a follow-up, an approval, a crash, a fork and a handoff all begin here.
 */
export class Launch {
  readonly plan: Plan;
  readonly #host: Host;
  readonly #journal: Journal;
  /** The run of a turn that has the launch now, if any. */
  readonly #current: () => Asking | undefined;
  readonly #ending = new AbortController();
  readonly #tools: ToolRunner;
  #site: Site | undefined;
  #port: Awaited<ReturnType<typeof startPort>> | undefined;
  #enclosure: Enclosure | undefined;
  #checkpoints: Checkpoints | undefined;
  #router: Router | undefined;
  #opening: Promise<HarnessSession> | undefined;
  harness: LiveHarness | undefined;

  constructor(host: Host, journal: Journal, plan: Plan, current: () => Asking | undefined) {
    this.#host = host;
    this.#journal = journal;
    this.plan = plan;
    this.#current = current;
    this.#tools = new ToolRunner(journal, plan, this.#ending.signal);
  }

  get sandbox(): SandboxSession {
    if (!this.#enclosure) throw new TerretError('wrong_state', 'The sandbox is not running.');
    return this.#enclosure.sandbox;
  }

  /** Whether it throws or not, `stop` must follow. */
  async start(signal: AbortSignal, options: { harness: boolean }): Promise<void> {
    const [host, journal, plan] = [this.#host, this.#journal, this.plan];
    const { checkpoints, repo, contract } = journal.state;
    const harness = options.harness ? plan.harness : undefined;
    const site = await host.openSite({
      snapshots: checkpoints.map(({ snapshot }) => snapshot),
      repo,
      dependencies: contract.dependencies,
    });
    this.#site = site;
    const parts: EnclosureParts = { host, journal, plan, site, signal };

    const apart = Boolean(contract.setup?.secrets ?? contract.setup?.network);
    if (apart) {
      this.#enclosure = await openEnclosure(parts, 'setup');
      await this.#setUp(signal);
      await this.#enclosure.close();
    }
    const modelSocket = join(site.sockets, 'model.sock');
    if (harness) {
      const router: Router = (incoming) =>
        this.#router?.(incoming) ??
        Promise.reject(new TerretError('wrong_state', 'The harness has not started.'));
      this.#port = await startPort({
        journal,
        providers: host.providers,
        router,
        socketPath: modelSocket,
        ...(host.hooks && { hooks: host.hooks }),
      });
    }
    this.#enclosure = await openEnclosure(
      parts,
      'agent',
      this.#port && { modelSocket, modelUrl: this.#port.url },
    );
    await this.#logLaunch(harness);
    if (!apart) await this.#setUp(signal);
    this.#checkpoints = new Checkpoints(journal, site, plan.secrets);
    if (!harness) return;

    if (!journal.state.turn?.stop && journal.state.turn?.requests) {
      for (const entry of runningCalls(journal.state)) await abortable(this.#tools.recover(entry), signal);
    }
    await logResults(journal, plan.mask.deep(closeOpenCalls(journal.state)));
    await this.#openHarness(harness, site, signal);
  }

  async checkpoint(): Promise<void> {
    await this.#checkpoints?.save(() => this.#enclosure?.sandbox.collect?.());
  }

  /** Ends every process, then saves the workspace if the log can still be written, then removes it. */
  async stop(): Promise<void> {
    this.#ending.abort(new TerretError('aborted', 'The turn was stopped.'));
    const steps = [
      () => this.#checkpoints?.idle(),
      () => this.#opening && closeHarness(this.#opening),
      () => this.#enclosure?.close(),
      () => this.#port?.close(),
      // If the sandbox did not stop cleanly, its files are not known to be final.
      () => (failures.length > 0 || this.#journal.signal.aborted ? undefined : this.#checkpoints?.save()),
      () => this.#site?.[Symbol.asyncDispose](),
    ];
    const failures: unknown[] = [];
    for (const step of steps) {
      try {
        await step();
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  }

  async #setUp(signal: AbortSignal): Promise<void> {
    const command = this.#journal.state.contract.setup?.run;
    if (!command) return;
    const { exitCode } = await runCommand(this.#journal, this.sandbox, this.plan.mask, {
      purpose: 'setup',
      command,
      signal,
    });
    if (exitCode !== 0) throw new TerretError('command_failed', `The setup command exited with ${exitCode}.`);
  }

  async #logLaunch(harness: HarnessPlan | undefined): Promise<void> {
    const { sandbox, secrets } = this.plan;
    const directory = this.sandbox.defaultWorkingDirectory;
    await this.#journal.append((state) => [
      ...recoveryNotes(state, directory).map(
        (text): Draft => ({ kind: 'message', data: { source: 'recovery', text } }),
      ),
      {
        kind: 'launch',
        data: {
          ...(harness && { harness: harness.driver.kind, model: state.contract.model }),
          ...(harness?.version && { version: harness.version }),
          sandbox: sandbox.providerId,
          isolation: sandbox.capabilities.isolation,
          directory,
          secrets: Object.keys(secrets),
          recovery: !state.turn?.stop && (state.turn?.launches ?? 0) > 0,
        },
      },
    ]);
  }

  /** The conversation so far, with every call answered. A reply that is yet to be served is not in it. */
  async #conversation(history: History): Promise<Message[]> {
    const { state } = this.#journal;
    const items = await history.items(servedHistory(state));
    const results = await pendingResults(state, history.load);
    return [
      ...toConversation(history.wire, items),
      ...(results.length > 0 ? [{ role: 'user' as const, parts: results }] : []),
    ];
  }

  async #openHarness(
    { driver, instance, session: sessionPlan }: HarnessPlan,
    site: Site,
    signal: AbortSignal,
  ): Promise<void> {
    const journal = this.#journal;
    const { contract, skills } = journal.state;
    const { mask, hostTools } = this.plan;
    const history = new History(wires[sessionPlan.wire], dialectOf(contract), (hash) =>
      journal.store.blob(hash),
    );
    const conversation = await this.#conversation(history);
    const seeded = driver.capabilities.seeding
      ? conversation.findLast(({ role }) => role === 'assistant')
      : undefined;
    const compactions = new Compactions(journal, history, seeded ? [] : conversation);
    const asking = (): Asking => {
      const current = this.#current();
      if (!current) throw new TerretError('wrong_state', 'The session has no turn running.');
      return current;
    };
    const gate = createGate({
      journal,
      ...judging(journal, this.plan, this.#host.decide),
      clean: mask.text,
      awaitDecisions: (open) => awaitDecisions(asking(), open),
      assertOpen: () => {
        this.#ending.signal.throwIfAborted();
        asking().supervisor.assertOpen();
        asking().supervisor.signal.throwIfAborted();
      },
    });
    const main = new MainThread({ journal, history, compactions, gate, mask, seeded });
    const supervisor = () => (this.#ending.signal.aborted ? undefined : this.#current()?.supervisor);
    this.#router = createRouter({
      journal,
      history,
      main,
      compactions,
      gate,
      driver,
      supervisor,
      checkpoint: () => this.checkpoint(),
    });

    const named = skills ? await fromPayload<Skill[]>(skills, history.load) : [];
    const found = site.skills.filter(
      ({ name }) => driver.capabilities.skills && !named.some((skill) => skill.name === name),
    );
    this.#opening = instance.open({
      ...sessionPlan,
      sandbox: this.sandbox,
      token: this.#port?.token ?? '',
      hostUrl: this.#port?.url ?? '',
      conversation: seeded ? conversation : [],
      instructions: [contract.instructions, site.instructions].filter(Boolean).join('\n\n'),
      skills: [...named, ...found],
      hostTools: [...hostTools.values()].map(({ spec }) => spec),
      callHostTool: (call) => this.#tools.call(call),
      emit: (event) => void this.#onEvent(event, compactions).catch((error) => supervisor()?.fail(error)),
      signal,
    });
    this.harness = { session: await abortable(this.#opening, signal), main, compactions };
  }

  async #onEvent(event: HarnessEvent, compactions: Compactions): Promise<void> {
    // What a harness says of its calls while it is being stopped is about the stop, not about them.
    if (this.#ending.signal.aborted || this.#current()?.supervisor.signal.aborted) return;
    const { mask } = this.plan;
    if (event.type === 'result') await logResults(this.#journal, [mask.deep(event)]);
    else if (event.type === 'compacted') await compactions.report(event.summary && mask.text(event.summary));
    else if (findCall(this.#journal.state, event.call))
      await this.#journal.append([{ kind: 'parent', data: { call: event.call, parent: event.parent } }]);
  }
}
