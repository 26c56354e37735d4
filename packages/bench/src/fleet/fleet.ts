import { setTimeout as delay } from 'node:timers/promises';
import type { SessionInfo } from '@terret/kernel';
import { sha256 } from '@terret/protocol';
import { ApiError } from '@terret/server/client';
import { type Audit, audit, type Job } from './audit.ts';
import { type Machine, startMachine } from './machine.ts';
import { createWorld, jobUsd, promptOf, type World } from './world.ts';

export type Fault = 'kill' | 'freeze' | 'drain' | 'restart';

export interface FleetOptions {
  /** Sessions on the mock, and on Claude Code. */
  mock: number;
  real: number;
  /** The sessions come in one wave for each fault. */
  faults: Fault[];
  concurrency: number;
  seed: number;
  log(line: string): void;
}

export interface FleetReport extends Audit {
  poolUsd: number;
  /** For each session that a fault caught, the seconds until another worker had resumed it. */
  takeovers: Partial<Record<Fault, number[]>>;
}

/** A fault that hit a worker: when, and the sessions that it held. */
interface Strike {
  victim: Machine;
  since: number;
  caught: SessionInfo[];
}

const workers = 3;

async function submit({ client, pooledClient, repo }: World, { id, real, pooled }: Job): Promise<void> {
  const body = { prompt: promptOf(id), repo, contract: real ? { harness: 'claude-code' } : {} };
  for (let tries = 1; ; tries++) {
    try {
      return void (await (pooled ? pooledClient : client).start(id, body));
    } catch (error) {
      if (tries >= 5 || (error instanceof ApiError && error.status !== 503)) throw error;
    }
  }
}

/** Undefined if the session stopped by itself, or had done so just before the fault. */
async function takeoverOf(
  { store }: World,
  id: string,
  victim: Machine,
  since: number,
): Promise<number | undefined> {
  let isVictim = false;
  for await (const { kind, data, time } of store.tail(id, { signal: AbortSignal.timeout(300_000) })) {
    if (kind === 'attempt') isVictim = victim.is(data.holder);
    if (kind === 'stop' && data.status !== 'paused') return undefined;
    if (kind === 'resume' && !isVictim && Date.parse(time) > since) return (Date.parse(time) - since) / 1000;
  }
  throw new Error(`No worker took over session ${id}.`);
}

/** Runs sessions on three workers while they and their database fail, and audits what came of it. */
export async function runFleet({
  mock,
  real,
  faults,
  concurrency,
  seed,
  log,
}: FleetOptions): Promise<FleetReport> {
  const total = mock + real;
  const reals = new Set(Array.from({ length: real }, (_, nth) => Math.floor((nth * total) / real)));
  const jobs = Array.from(
    { length: total },
    (_, n): Job => ({ id: `job-${n}`, real: reals.has(n), pooled: !reals.has(n) && n % 4 === 3 }),
  );
  // The pool pays for about four fifths of what its sessions want, so it runs dry in the last waves.
  const poolUsd = Number((jobs.filter(({ pooled }) => pooled).length * jobUsd * 0.8).toFixed(3));
  let draws = 0;
  const draw = (below: number): number =>
    Number.parseInt(sha256(`${seed} ${draws++}`).slice(0, 8), 16) % below;

  await using cleanUp = new AsyncDisposableStack();
  const world = await createWorld(cleanUp, poolUsd, log);
  const boot = async (): Promise<Machine> =>
    cleanUp.adopt(await startMachine(world.root, world.env, { concurrency, log }), (machine) =>
      machine.kill(),
    );
  const machines = await Promise.all(Array.from({ length: workers }, boot));
  const takeovers: FleetReport['takeovers'] = {};

  /** Strikes when a call has had its effect and no result yet, where a repeat is likeliest. */
  async function strike(fault: Fault, ended: AbortSignal): Promise<Strike | undefined> {
    using _held = world.holdCalls();
    const before = world.marks().length;
    while (world.marks().length === before && !ended.aborted) await delay(20);
    if (fault === 'restart') return void (await world.cluster.restart());
    const running = await world.store.list({ status: 'running' });
    const calling = running.find(({ summary }) => world.marks()[before]?.startsWith(`${summary.id}/`));
    const victim = machines.find((machine) => machine.is(calling?.holder));
    victim?.signal(({ kill: 'SIGKILL', freeze: 'SIGSTOP', drain: 'SIGTERM' } as const)[fault]);
    return victim && { victim, since: Date.now(), caught: running.filter(({ holder }) => victim.is(holder)) };
  }

  async function inflict(fault: Fault, after: number, ended: AbortSignal): Promise<void> {
    while (world.marks().length < after && !ended.aborted) await delay(20);
    const struck = await strike(fault, ended);
    if (!struck) return;
    const { victim, since, caught } = struck;
    const times = await Promise.all(
      caught.map(({ summary }) => takeoverOf(world, summary.id, victim, since)),
    );
    takeovers[fault] = [...(takeovers[fault] ?? []), ...times.flatMap((time) => time ?? [])];
    if (fault === 'freeze') return victim.signal('SIGCONT');
    const code = await victim.exited;
    if (fault === 'drain' && code !== 0) throw new Error(`A drained worker exited with ${code}.`);
    machines[machines.indexOf(victim)] = await boot();
  }

  for (const [nth, fault] of faults.entries()) {
    const [from, to] = [nth, nth + 1].map((edge) => Math.round((edge * total) / faults.length));
    const wave = jobs.slice(from, to);
    const ended = new AbortController();
    async function work(): Promise<void> {
      const waiting = wave.values();
      const submitAll = async (): Promise<void> => {
        for (const job of waiting) await submit(world, job);
      };
      await Promise.all(Array.from({ length: 6 }, submitAll));
      for (const { id } of wave) await world.client.wait(id, { signal: AbortSignal.timeout(600_000) });
    }
    const after = world.marks().length + draw(wave.length);
    await Promise.all([inflict(fault, after, ended.signal), work().finally(() => ended.abort())]);
    log(`Wave ${nth + 1} of ${faults.length}, with a ${fault}: ${to} sessions have stopped.`);
  }
  return { ...(await audit(world, jobs, poolUsd)), poolUsd, takeovers };
}
