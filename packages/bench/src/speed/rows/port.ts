import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { startChild, startNode } from '../child.ts';
import { post } from '../client.ts';
import { provide, tempDir } from '../fixtures.ts';
import { type Figure, interleave, median, time } from '../measure.ts';
import { answer, model, prompt, type Upstream } from '../task.ts';

const lines = (count: number): string =>
  Array.from({ length: count }, () => `const id = "${randomBytes(24).toString('hex')}";\n`).join('');

function step(id: string, resultLines: number): object[] {
  return [
    { role: 'assistant', content: [{ type: 'tool_use', id, name: 'Bash', input: { command: 'cat a.ts' } }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content: `${lines(resultLines)}ok` }] },
  ];
}

/** An agent's requests, of about 400 KB: a history of 4 KB results, which each extends by a short step. */
function conversation(): () => Buffer {
  const history = Array.from({ length: 92 }, (_, index) => step(`toolu_old_${index}`, 60)).flat();
  const messages = [{ role: 'user', content: prompt }, ...history];
  const tools = [{ name: 'Bash', input_schema: { type: 'object' } }];
  return () => {
    messages.push(...step(`toolu_${messages.length}`, 0));
    return Buffer.from(JSON.stringify({ model, max_tokens: 4096, tools, messages }));
  };
}

async function freePort(): Promise<number> {
  await using server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  return (server.address() as AddressInfo).port;
}

async function untilListening(send: () => Promise<void>): Promise<void> {
  for (let tries = 0; ; tries++) {
    try {
      return await send();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ECONNREFUSED' || tries > 300) throw error;
      await setTimeout(100);
    }
  }
}

export async function port(runs: number): Promise<Figure[]> {
  await using provider = await provide(() => ({ text: answer }));
  await using terret = startChild('children/ports', { ...provider, directory: tempDir() });
  const [own] = await terret.read<[Upstream]>();

  const number = await freePort();
  const server = join(import.meta.dirname, '../../../node_modules/@portkey-ai/gateway/build/start-server.js');
  await using _portkey = startNode([server, `--port=${number}`, '--headless']);
  const gateway = { url: `http://127.0.0.1:${number}`, apiKey: provider.apiKey };
  const route = {
    authorization: `Bearer ${provider.apiKey}`,
    'x-portkey-provider': 'anthropic',
    'x-portkey-custom-host': `${provider.url}/v1`,
  };
  await untilListening(() => post(gateway, conversation()(), route));

  const through = (target: Upstream, headers?: object) => {
    let next = conversation();
    let sent = 0;
    return (): Promise<number> => {
      // Begun afresh now and then, so that the size does not drift.
      if (++sent % 50 === 0) next = conversation();
      const body = next();
      return time(() => post(target, body, headers));
    };
  };
  const contenders = { direct: through(provider), own: through(own), peer: through(gateway, route) };
  const samples = await interleave(runs * 20, contenders, 50);
  const direct = median(samples.direct);
  const added = (times: number[]): number[] => times.map((taken) => taken - direct);
  return [
    {
      work: 'Time that the port adds to a 400 KB request',
      unit: 'ms',
      samples: added(samples.own),
      against: { name: '`@portkey-ai/gateway`', samples: added(samples.peer) },
      limit: 1,
    },
  ];
}
