import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

/** Where and how a command runs. `settings` are arguments for `env`, which adjusts the inherited environment. */
export interface Place {
  cwd: string;
  env: Record<string, string | undefined> | undefined;
  settings: string[];
}

export interface Streams {
  input?: Uint8Array | string | AsyncIterable<Uint8Array>;
  /** Takes the output as it comes, in place of the result's `stdout`. */
  output?: Writable;
  signal?: AbortSignal;
}

export interface Exit {
  /** The name of a signal, if one ended it. */
  code: number | string;
  stdout: Buffer;
  stderr: string;
}

async function readAll(stream: Readable): Promise<Buffer> {
  const chunks: Buffer[] = [];
  stream.on('data', (chunk) => chunks.push(chunk));
  await once(stream, 'close');
  return Buffer.concat(chunks);
}

export async function run({ cwd, env, settings }: Place, command: string[], streams: Streams): Promise<Exit> {
  const { input, output, signal } = streams;
  const child = spawn('/usr/bin/env', [...settings, ...command], { cwd, env, signal });
  let failure: unknown;
  /** A fault of the input itself is kept, to tell it from a closed pipe. */
  async function* feed(): AsyncGenerator<Uint8Array | string> {
    try {
      if (typeof input === 'string' || input instanceof Uint8Array) yield input;
      else if (input) yield* input;
    } catch (error) {
      failure ??= error;
    }
  }
  child.on('error', (error) => {
    failure ??= error;
  });
  // The command may exit before it has read its input; its exit code tells why.
  pipeline(feed(), child.stdin).catch(() => {});
  // A reader that has seen enough closes its stream, and the command then ends.
  if (output) pipeline(child.stdout, output).catch(() => child.stdout.destroy());
  const [code, stdout, stderr] = await Promise.all([
    new Promise<Exit['code']>((resolve) => child.on('close', (code, signal) => resolve(code ?? `${signal}`))),
    output ? Buffer.alloc(0) : readAll(child.stdout),
    readAll(child.stderr),
  ]);
  if (failure) throw failure;
  return { code, stdout, stderr: stderr.toString().trim() };
}

/** Each command has two descriptors, and a shell names none above 9. */
export const maxTogether = 4;

/**
 * Runs commands side by side, from one shell. To start a process, Node copies the map of all its memory,
 * which holds up the event loop for 5 ms or more. The shell does it in a fraction of that.
 */
export function runTogether({ cwd, env, settings }: Place, commands: string[][]): Array<Promise<Exit>> {
  const pairs = commands.map((_, index) => [2 * index + 1, 2 * index + 2] as const);
  const closeOthers = pairs.slice(1).flatMap(([out, err]) => [`${out}>&-`, `${err}>&-`]);
  let argument = 0;
  // The script names each argument by its number, so the shell interprets none.
  const jobs = pairs.map(([out, err], index) => {
    const words = (commands[index] as string[]).map(() => `"\${${++argument}}"`).join(' ');
    return `(exec >&${out} 2>&${err} ${closeOthers.join(' ')}; ${words}; echo "=$?" >&2) &`;
  });
  const script = [...jobs, `exec >&- 2>&- ${closeOthers.join(' ')}`, 'wait'].join('\n');
  const child = spawn('/usr/bin/env', [...settings, '/bin/sh', '-c', script, 'sh', ...commands.flat()], {
    cwd,
    env,
    stdio: ['ignore', ...pairs.flat().map(() => 'pipe' as const)],
  });
  const started = once(child, 'spawn');
  return pairs.map(async (pair) => {
    await started;
    const [stdout, stderr] = await Promise.all(pair.map((at) => readAll(child.stdio[at] as Readable)));
    const text = `${stderr}`;
    const status = /=(\d+)\n$/.exec(text);
    // A shell reports a signal as 128 and its number. Git's own codes end at 129.
    const code = status && Number(status[1]) <= 129 ? Number(status[1]) : 'a signal';
    return { code, stdout: stdout as Buffer, stderr: text.slice(0, status?.index).trim() };
  });
}
