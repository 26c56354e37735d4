import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { extname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Environment } from '../environment/cli.ts';
import type { Output } from '../view/output.ts';

const bin = join(import.meta.dirname, `../bin${extname(import.meta.filename)}`);

export interface Child {
  process: ChildProcess;
  /** Its stdout, once it has ended. */
  ended: Promise<string>;
}

/** Starts this same program as a process of its own, and shows its progress. `stop` has it pause. */
export function startTerret(
  args: string[],
  options: { env: Environment; output: Output; stop: AbortSignal },
): Child {
  const { env, output, stop } = options;
  const child = spawn(process.execPath, [...process.execArgv, bin, ...args], {
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  stop.addEventListener('abort', () => child.kill());
  child.stderr.on('data', (chunk) => output.write(output.live, chunk));
  return {
    process: child,
    ended: Promise.all([text(child.stdout), once(child, 'close')]).then(([stdout]) => stdout),
  };
}
