import { globSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { killing, mockJob } from '../../test/crash-rig.ts';
import { boundaryOf } from './boundary.ts';
import { judge } from './judge.ts';
import { openWorld } from './world.ts';

/** No lease lapses in these tests, so whatever takes a session did not wait for one. */
async function worldOn(sandbox) {
  const world = await openWorld({ ...mockJob, sandbox, leaseMs: 3_600_000 });
  onTestFinished(() => world[Symbol.asyncDispose]());
  return world;
}

/** Starts a runner that waits at `boundary` until it is told to go on. */
async function start(world, boundary?: string, options = {}) {
  const [reached, going] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  let ending: unknown;
  const runner = await world.start((report) => {
    if (report.type === 'end') ending = report;
    if (!boundary || boundaryOf(report) !== boundary) return;
    reached.resolve();
    return going.promise;
  }, options);
  const ended = runner.exited.then(() => ending);
  if (boundary) expect(await Promise.race([reached.promise, ended])).toBeUndefined();
  return { runner, goOn: going.resolve, ended };
}

const attempts = (world) => readdirSync(join(world.machine, 'run/attempts'));
const trails = (world) => globSync('run/attempts/*/**/trail/*', { cwd: world.machine });

for (const [boundary, late] of [
  ['before release at step 1', []],
  ['after release at step 1', ['call_first_1']],
] as const) {
  killing(
    `a runner frozen ${boundary} and taken over logs nothing, and leaves its successor alone`,
    async () => {
      const world = await worldOn('process');
      const a = await start(world, boundary);
      a.runner.signal('SIGSTOP');
      const [own] = attempts(world);
      expect(await (await start(world)).ended).toMatchObject({ outcome: 'held' });

      const b = await start(world, 'before release at step 2', { force: true });
      expect(attempts(world)).toContain(own);
      const ending = { outcome: 'completed', survivors: [], killedEpochs: [1] };
      const observe = async () => {
        const { purchases, effects } = await world.evidence({ ...ending, outcome: 'running' });
        const files = trails(world).filter((path) => !path.includes(own));
        return {
          log: await world.log(),
          requests: purchases.length,
          files,
          effects: effects.map((e) => e.call),
        };
      };
      const before = await observe();
      expect(before.files).not.toEqual([]);

      a.runner.signal('SIGCONT');
      a.goOn();
      expect(await a.ended).toMatchObject({ outcome: 'fenced' });
      expect(await a.runner.survivors()).toEqual([]);
      // A release that was already logged may still go out. The successor has counted it as unknown.
      expect(await observe()).toEqual({ ...before, effects: [...before.effects, ...late] });

      b.goOn();
      expect(await b.ended).toMatchObject({ outcome: 'completed' });
      expect(judge(await world.evidence(ending))).toEqual([]);
    },
  );
}

for (const sandbox of ['bubblewrap', 'process']) {
  killing(
    `a runner killed on ${sandbox} leaves no process, and the next takes over at once and sweeps`,
    async () => {
      const world = await worldOn(sandbox);
      const { runner } = await start(world, 'after the effect of second');
      await expect
        .poll(() => runner.family().filter(({ command }) => command === 'sleep 600 '))
        .toHaveLength(2);
      runner.signal('SIGKILL');
      expect(await runner.survivors()).toEqual([]);
      expect(attempts(world)).toHaveLength(1);

      expect(await (await start(world)).ended).toMatchObject({ outcome: 'completed' });
      expect(attempts(world)).toEqual([]);
      expect(globSync('run/terret-*', { cwd: world.machine })).toEqual([]);
    },
  );
}
