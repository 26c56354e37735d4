import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import type { Sandbox } from '@terret/harness-core';
import { bubblewrap } from '@terret/sandbox-local';
import { onTestFinished } from 'vitest';

const port = 4000;
const dial = `process.stdin.pipe(require('net').connect(${port})).pipe(process.stdout)`;

/** Bubblewrap as a remote sandbox looks to a driver: no stdin, no egress, and one exposed port. */
export function ported(shown: (paths: string[]) => string[] = (paths) => paths): Sandbox {
  const local = bubblewrap() as Sandbox;
  return {
    ...local,
    capabilities: { ...local.capabilities, stdin: false, remote: true },
    async open(spec) {
      const { spawnWithStdin, ...session } = await local.open({ ...spec, readOnly: shown(spec.readOnly) });
      const server = createServer((socket) => {
        const child = spawnWithStdin?.({ command: 'node', args: ['-e', dial] });
        if (!child) return;
        socket.on('error', child.kill).on('close', child.kill).pipe(child.stdin).on('error', child.kill);
        child.stdout.pipe(socket);
      }).listen(0, '127.0.0.1');
      onTestFinished(() => void server.close());
      await once(server, 'listening');
      const url = `ws://127.0.0.1:${(server.address() as AddressInfo).port}/`;
      return { ...session, ports: [port], getPortUrl: async () => url };
    },
  };
}
