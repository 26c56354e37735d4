import { once } from 'node:events';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { SandboxSession } from '@terret/harness-core';
import { bubblewrap } from '@terret/sandbox-local';

export interface MachineOptions {
  /** Host paths that every VM has, read-only and at the same place, as if its image held them. */
  readOnly?: string[];
  path?: string;
  env?: Record<string, string>;
}

export interface Machine {
  session: SandboxSession;
  routes: Array<{ port: number; url: string; subdomain: string }>;
  /** Cuts every connection to an exposed port, as a failing network would. */
  dropConnections(): void;
  stop(): Promise<void>;
}

/** What stands in for a VM: a bubblewrap sandbox, with a host loopback port for each exposed one. */
export async function startMachine(ports: number[], options: MachineOptions): Promise<Machine> {
  const root = await mkdtemp(join(tmpdir(), 'terret-vm-'));
  const [workspace, scratch] = [join(root, 'disk'), join(root, 'scratch')];
  await mkdir(workspace);
  const { readOnly = [], env = {}, path } = options;
  const place = { workspace, scratch, subdirectory: '', dependencies: [], sessionKey: root };
  const signal = new AbortController().signal;
  const session = await bubblewrap({ path }).open({
    ...place,
    config: {},
    readOnly,
    env,
    timeoutMs: 0,
    signal,
  });

  const sockets = new Set<Socket>();
  const relay = (port: number) => (socket: Socket) => {
    const script = `exec 3<>/dev/tcp/127.0.0.1/${port}; cat <&0 >&3 & cat <&3; kill $!`;
    const inner = session.spawnWithStdin?.({ command: 'bash', args: ['--norc', '-c', script] });
    if (!inner) throw new Error('bubblewrap has spawnWithStdin');
    sockets.add(socket);
    socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket) && inner.kill());
    socket.pipe(inner.stdin);
    inner.stdout.pipe(socket);
  };
  const servers = ports.map((port) => createServer({ noDelay: true }, relay(port)).listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const routes = servers.map((server, index) => ({
    port: ports[index] as number,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    // The SDK would put this in front of Vercel's domain. It is no valid name, so nothing can dial it.
    subdomain: 'not a host',
  }));
  const dropConnections = (): void => sockets.forEach((socket) => void socket.destroy());
  let stopped: Promise<void> | undefined;
  async function stop(): Promise<void> {
    for (const server of servers) server.close();
    dropConnections();
    await session.stop();
    await rm(root, { recursive: true, force: true });
  }
  return { session, routes, dropConnections, stop: () => (stopped ??= stop()) };
}
