// The process that gets killed: an ordinary program on the library, which takes the job from wherever
// the store has it to its end.

import type { Sandbox } from '@terret/harness-core';
import { sqliteStore } from '@terret/kernel';
import { type Choice, type Summary, TerretError } from '@terret/protocol';
import { createRunner, type HostTool, type Runner, type Session } from '@terret/runner';
import { bubblewrap, processSandbox } from '@terret/sandbox-local';
import { harnesses } from './harnesses.ts';
import * as job from './job.ts';
import type { Orders, Tell } from './messages.ts';
import { watchedStore } from './watched-store.ts';

const orders: Orders = JSON.parse(process.argv[2] ?? '');
const driver = await harnesses[orders.harness]();

const waiting = new Map<number, (answer: boolean) => void>();
process.on('message', ({ id, answer }: { id: number; answer: boolean }) => waiting.get(id)?.(answer));
process.on('disconnect', () => process.exit());
const tell: Tell = (report) =>
  new Promise((resolve) => {
    const id = waiting.size;
    waiting.set(id, resolve);
    process.send?.({ id, report });
  });

const tools = job.hostTools.map(
  (name): HostTool => ({
    name: `effect_${name}`,
    description: 'Has an effect outside the sandbox.',
    input: { type: 'object', properties: {} },
    replay: name === 'safe' ? 'safe' : 'never',
    async run(_, { callId: call }) {
      await tell({ type: 'tool', side: 'before', call });
      await tell({ type: 'effect', call });
      await tell({ type: 'tool', side: 'after', call });
      return job.proofOf(call);
    },
    ...(name === 'reconcile' && {
      reconcile: async (_, { callId: call }) =>
        (await tell({ type: 'reconcile', call })) ? job.proofOf(call) : undefined,
    }),
  }),
);

async function decide(runner: Runner): Promise<void> {
  const { summary } = (await runner.store.describe(job.sessionId)) ?? {};
  for (const { id, call } of summary?.approvals ?? []) {
    await tell({ type: 'doing', what: 'approval' });
    const verdict = job.nameOf(call) === 'approved' ? 'allow' : 'deny';
    await runner.decide(id, { verdict, by: 'crash-matrix' }).catch((error) => {
      // A killed runner had posted this decision already. It stands, and the resume acts on it.
      if (!TerretError.is(error, 'wrong_state')) throw error;
    });
  }
}

async function compact(runner: Runner, session: Session): Promise<void> {
  const log = await runner.store.read(job.sessionId);
  if (!driver.capabilities.compaction || log.some(({ kind }) => kind === 'compaction')) return;
  await tell({ type: 'doing', what: 'compaction' });
  await session.compact().catch(async (error) => {
    if (!TerretError.is(error, 'budget_exhausted')) throw error;
    await raiseCap(session);
    await tell({ type: 'doing', what: 'compaction' });
    await session.compact();
  });
}

async function raiseCap(session: Session): Promise<Summary> {
  await tell({ type: 'doing', what: 'raise' });
  return session.resume({ budgetUsd: job.ampleUsd }).result;
}

async function advance(runner: Runner, session: Session): Promise<Summary> {
  const { turns, status } = session.summary;
  if (status === 'budget_exhausted') return raiseCap(session);
  const between = turns === 1 && status === 'completed';
  if (between) await compact(runner, session);
  await tell({ type: 'doing', what: 'turn' });
  if (between) return session.send(job.prompts[1]).result;
  return (turns > 1 ? session.resume() : session.run(job.prompts[0])).result;
}

const goesOn = ({ status, turns, budgetUsd }: Summary): boolean =>
  status === 'completed' ? turns < 2 : status === 'budget_exhausted' && budgetUsd !== job.ampleUsd;

async function work(): Promise<Summary> {
  const { directory, repo, provider, leaseMs } = orders;
  const confined = orders.sandbox === 'bubblewrap';
  const sandbox = confined ? { kind: 'bubblewrap', readOnly: [orders.counter] } : 'process';
  const remote: { sandbox: Sandbox; harness: Choice } | undefined = orders.remoteModule
    ? await import(orders.remoteModule)
    : undefined;
  const contract = {
    ...job.contractFor(driver.defaultModel, remote?.sandbox.providerId ?? sandbox, orders.capUsd),
    harness: remote?.harness,
  };
  await using store = sqliteStore(orders.store);
  await using runner = createRunner({
    drivers: [driver],
    sandboxes: [remote?.sandbox ?? (confined ? bubblewrap() : processSandbox())],
    store: watchedStore(store, tell, orders.broken),
    providers: { anthropic: provider, openai: provider },
    directory,
    leaseMs,
  });
  for (;;) {
    await decide(runner);
    await using session = await runner.open(job.sessionId, { repo, contract, tools, force: orders.force });
    let summary: Summary;
    do summary = await advance(runner, session);
    while (goesOn(summary));
    if (summary.status !== 'awaiting_approval') return summary;
  }
}

const ending = await work().then(
  ({ status, error }) => ({ outcome: status, detail: error?.message ?? '' }),
  (cause) => ({ outcome: TerretError.from(cause).code, detail: TerretError.from(cause).message }),
);
await tell({ type: 'end', ...ending });
process.disconnect?.();
