import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Job } from './task.ts';

/** A Node process that reports in lines of JSON. Disposing of it kills it. */
export interface Child extends AsyncDisposable {
  read<Message>(): Promise<Message>;
  /** Rejects unless it ends well. */
  exited(): Promise<void>;
}

/** Terret's command turns Node's compile cache on, so every process has it, the peers' too. */
export function startNode(args: string[]): Child {
  const child = spawn(process.execPath, args, {
    env: { ...process.env, NODE_COMPILE_CACHE: join(tmpdir(), 'node-compile-cache') },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'exit');
  const kill = (): void => void child.kill('SIGKILL');
  process.on('exit', kill);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async read() {
      const line = await lines.next();
      if (line.done) throw new Error(`${args.join(' ')} ended before it reported.`);
      return JSON.parse(line.value);
    },
    async exited() {
      const [code, signal] = await closed;
      if (code !== 0) throw new Error(`${args.join(' ')} ended with ${code ?? signal}.`);
    },
    async [Symbol.asyncDispose]() {
      process.off('exit', kill);
      kill();
      await closed;
    },
  };
}

/** Starts one of this folder's programs. */
export function startChild(name: string, job: Job, flags: string[] = []): Child {
  const { url, apiKey, directory, repo, session, harness, count } = job;
  const file = join(import.meta.dirname, name + extname(import.meta.filename));
  return startNode([
    ...flags,
    file,
    JSON.stringify({ url, apiKey, directory, repo, session, harness, count }),
  ]);
}
