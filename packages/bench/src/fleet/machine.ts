import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import type { Holder } from '@terret/protocol';

export interface Machine {
  is(holder: Holder | undefined): boolean;
  signal(name: NodeJS.Signals): void;
  /** The worker's exit code. */
  exited: Promise<number | null>;
  kill(): Promise<void>;
}

const terret = fileURLToPath(new URL('src/bin.ts', import.meta.resolve('terret/package.json')));

/**
 * Starts `terret worker` with directories and a pid namespace of its own. No other process can then
 * see that it has died, so its sessions wait out their leases as they do between real machines.
 */
export async function startMachine(
  root: string,
  env: Record<string, string>,
  { concurrency, log }: { concurrency: number; log(line: string): void },
): Promise<Machine> {
  const home = mkdtempSync(join(root, 'm'));
  const isolation = '--dev-bind / / --unshare-pid --as-pid-1 --proc /proc --die-with-parent --info-fd 3';
  const worker = [
    process.execPath,
    '--conditions=terret-source',
    terret,
    'worker',
    '--concurrency',
    String(concurrency),
  ];
  const child = spawn('bwrap', [...isolation.split(' '), ...worker], {
    env: {
      PATH: process.env.PATH,
      HOME: home,
      TMPDIR: home,
      TERRET_HOME: join(home, 'state'),
      NODE_COMPILE_CACHE: join(root, 'compiled'),
      ...env,
    },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const [, stdout, stderr, info] = child.stdio as unknown as [null, Readable, Readable, Readable];
  let said = '';
  stderr.on('data', (chunk) => {
    said = String(chunk).trimEnd();
    log(said);
  });
  const exited = once(child, 'close').then(() => child.exitCode);
  const died = exited.then(() => Promise.reject(new Error(`A worker did not start: ${said}`)));
  const [described] = await Promise.race([Promise.all([json(info), once(stdout, 'data')]), died]);
  const pid = (described as { 'child-pid': number })['child-pid'];
  const namespace = readlinkSync(`/proc/${pid}/ns/pid`);
  const signal = (name: NodeJS.Signals): void => {
    if (child.exitCode === null && child.signalCode === null) process.kill(pid, name);
  };
  return {
    is: (holder) => holder?.machine.includes(namespace) ?? false,
    signal,
    exited,
    async kill() {
      signal('SIGKILL');
      await exited;
    },
  };
}
