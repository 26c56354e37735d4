import { on, once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { extname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { openPort } from '@terret/kernel';
import { openStore } from '../../crash/stores.ts';
import { startNode } from '../child.ts';
import { nodeFlags } from '../command.ts';
import { onEachStore } from '../databases.ts';
import { tempDir } from '../fixtures.ts';
import { type Figure, now } from '../measure.ts';
import { contract } from '../terret.ts';

const count = 500;
/** Each stream sends one keep-alive in this time. */
const watchMs = 25_000;

async function hears(stream: IncomingMessage, text: string): Promise<void> {
  let heard = '';
  for await (const [chunk] of on(stream, 'data', { signal: AbortSignal.timeout(30_000) })) {
    heard += chunk;
    if (heard.includes(text)) return;
  }
}

/** The CPU time of a whole server, with its worker, while it holds a stream on each of 500 sessions. */
export const idleStreams = (): Promise<Figure[]> =>
  onEachStore(async (kind) => {
    const { address } = await kind.create();
    await using store = await openStore(address);
    const ids = Array.from({ length: count }, (_, index) => `s${index}`);
    for (const session of ids) await (await openPort({ store, providers: {}, contract, session })).close();
    const program = join(import.meta.dirname, `../children/server${extname(import.meta.filename)}`);
    await using server = startNode([...nodeFlags, program, address, tempDir()]);
    const { url, pid } = await server.read<{ url: string; pid: number }>();
    const cpuMs = (): Promise<number> => {
      process.kill(pid, 'SIGUSR2');
      return server.read();
    };

    const streams: IncomingMessage[] = [];
    for (const id of ids) {
      const options = { headers: { authorization: 'Bearer bench' }, agent: false };
      const [stream] = await once(get(`${url}/v1/sessions/${id}/events?follow=true`, options), 'response');
      await hears(stream, '"attempt"');
      streams.push(stream);
    }
    // V8 tidies its heap once, some 8 seconds after a burst of work. That is no cost of being idle.
    await delay(12_000);
    const [before, began] = [await cpuMs(), now()];
    await delay(watchMs);
    const share = (100 * ((await cpuMs()) - before)) / (now() - began);

    // The figure counts only if the streams were listening all along.
    const ended = once(streams[0] as IncomingMessage, 'end', { signal: AbortSignal.timeout(10_000) });
    await store.remove('s0');
    await ended;
    if (streams.slice(1).some((stream) => stream.destroyed)) throw new Error('A stream ended by itself.');
    for (const stream of streams) stream.destroy();
    return [
      {
        work: `${kind.name}: a core, for ${count} idle event streams`,
        unit: '%',
        samples: [share],
        limit: 2,
      },
    ];
  });
