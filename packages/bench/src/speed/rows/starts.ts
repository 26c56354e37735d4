import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startChild } from '../child.ts';
import { makeRepo, noisyCommand, oneCommand, provide, tempDir } from '../fixtures.ts';
import { type Figure, interleave, now, time } from '../measure.ts';

export async function pi(runs: number): Promise<Figure[]> {
  await using provider = await provide(oneCommand);
  const job = { ...provider, directory: tempDir(), repo: await makeRepo(), harness: 'pi' };
  const { own, peer } = await interleave(runs, {
    async own() {
      const start = now();
      await using child = startChild('children/turn', { ...job, session: randomUUID() });
      await child.read();
      await child.read();
      const taken = now() - start;
      await child.exited();
      return taken;
    },
    async peer() {
      const start = now();
      await using child = startChild('peers/pi', { ...provider, directory: tempDir() });
      await child.read();
      return now() - start;
    },
  });
  const against = { name: '`HarnessAgent`', samples: peer };
  return [{ work: 'Pi, process start to the end of a turn', unit: 'ms', samples: own, against, limit: 0.8 }];
}

const stepsIn = 200;

export async function resume(runs: number): Promise<Figure[]> {
  let onRequest = (_step: number): boolean => false;
  await using provider = await provide(({ step }) =>
    onRequest(step) ? { fault: 'silence' } : { calls: [{ shell: noisyCommand(1024) }] },
  );
  const job = { ...provider, directory: tempDir(), repo: await makeRepo() };

  /** Times a process until its first request, and kills it when the provider has the one for `lastStep`. */
  async function runUntil(session: string, lastStep: number): Promise<Record<'start' | 'open', number>> {
    const arrived = Promise.withResolvers<number>();
    let first: number | undefined;
    onRequest = (step) => {
      first ??= now();
      if (step === lastStep) arrived.resolve(first);
      return step === lastStep;
    };
    const start = now();
    await using child = startChild('children/turn', { ...job, session });
    const open = await child.read<number>();
    const end = await Promise.race([arrived.promise, child.exited().then(() => Number.NaN)]);
    return { start: end - start, open: end - open };
  }

  let step = stepsIn;
  await runUntil('long', step);
  const { resumed, cold } = await interleave(runs, {
    // Each makes one step, as Terret gives up on a turn whose runners keep dying without one.
    resumed: () => runUntil('long', ++step),
    cold: () => runUntil(randomUUID(), 0),
  });
  return (['start', 'open'] as const).map((from) => ({
    work: `Resume at step ${stepsIn}, ${from === 'open' ? '`open`' : 'process start'} to the next request`,
    unit: 'ms',
    samples: resumed.map((sample) => sample[from]),
    against: { name: 'A new session', samples: cold.map((sample) => sample[from]) },
    limit: 1.5,
  }));
}

export async function help(runs: number): Promise<Figure[]> {
  const bin = join(import.meta.dirname, '../../../node_modules/terret/dist/bin.js');
  const node = (...args: string[]): Promise<number> =>
    time(() => promisify(execFile)(process.execPath, args));
  const { own, peer } = await interleave(runs * 3, {
    own: () => node(bin, '--help'),
    peer: () => node('-e', '0'),
  });
  const against = { name: '`node -e 0`', samples: peer };
  return [{ work: '`terret --help`', unit: 'ms', samples: own, against, limit: 2.5 }];
}
