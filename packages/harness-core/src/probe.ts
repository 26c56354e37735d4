import { type ExecFileException, execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { stripVTControlCharacters } from 'node:util';

/** Whether a harness or a sandbox can run here. `fix` is the command or step that mends it. */
export type Probe =
  | { status: 'ready'; version?: string }
  | {
      status: 'missing' | 'broken' | 'unauthenticated' | 'unsupported';
      message: string;
      fix: string;
      version?: string;
    };

/** How to ask a program on the host whether it can run. */
export interface BinarySpec {
  /** What messages call it. */
  name: string;
  /** A path, or a name on PATH. It runs with no shell. */
  command: string;
  /** The arguments that print its version. The default is `--version`. */
  args?: string[];
  /** Its whole environment. Without this it has the host's. */
  env?: Record<string, string>;
  /** A semver range. Without this, any version will do, and so will none. */
  supported?: string;
  /** The step that installs a supported version. */
  install: string;
  /** For a program with a sign-in of its own: arguments that fail when it is signed out. */
  auth?: { args: string[]; fix: string };
  /** For each run of the program. The default is 10 seconds. */
  timeoutMs?: number;
}

interface Run {
  error: ExecFileException | null;
  output: string;
}

function run({ command, env, timeoutMs = 10_000 }: BinarySpec, args: string[]): Promise<Run> {
  return new Promise<Run>((resolve) => {
    const options = { env, timeout: timeoutMs, killSignal: 'SIGKILL' } as const;
    execFile(command, args, options, (error, stdout, stderr) => {
      resolve({ error, output: stripVTControlCharacters(`${stdout}\n${stderr}`).trim() });
    }).stdin?.end();
    // Some failures to start, such as a NUL in the path, are thrown and not passed on.
  }).catch((error: ExecFileException) => ({ error, output: '' }));
}

function broken(spec: BinarySpec, what: string, output: string): Probe {
  const said = output ? ` It printed: ${output.slice(0, 300).toWellFormed()}` : '';
  return { status: 'broken', message: `${spec.name} (${spec.command}) ${what}.${said}`, fix: spec.install };
}

function failure(spec: BinarySpec, error: ExecFileException, output: string): Probe {
  // A script whose interpreter is gone also gives ENOENT.
  if (error.code === 'ENOENT' && !(isAbsolute(spec.command) && existsSync(spec.command))) {
    return { status: 'missing', message: `${spec.name} (${spec.command}) was not found.`, fix: spec.install };
  }
  const what = error.killed ? 'did not answer in time' : `failed with ${error.code ?? error.signal}`;
  return broken(spec, what, output);
}

async function inspect(spec: BinarySpec): Promise<Probe> {
  const { error, output } = await run(spec, spec.args ?? ['--version']);
  if (error) return failure(spec, error, output);
  const { default: semver } = await import('semver');
  const version = output
    .split(/[\s,/@()]+/)
    .map((word) => semver.valid(word))
    .find((word) => word !== null);
  if (spec.supported) {
    if (!version) return broken(spec, 'printed no version', output);
    if (!semver.satisfies(version, spec.supported, { includePrerelease: true })) {
      const message = `${spec.name} is at ${version}, and ${spec.supported} is needed.`;
      return { status: 'unsupported', version, message, fix: spec.install };
    }
  }
  if (spec.auth) {
    const auth = await run(spec, spec.auth.args);
    if (auth.error && typeof auth.error.code !== 'number') return failure(spec, auth.error, auth.output);
    if (auth.error) {
      return {
        status: 'unauthenticated',
        version,
        message: `${spec.name} is signed out.`,
        fix: spec.auth.fix,
      };
    }
  }
  return { status: 'ready', version };
}

/**
 * Makes a probe with a cache of its own. An answer is kept under its whole spec, so two configs
 * never share a status, and callers that overlap share one run. It never rejects.
 */
export function createBinaryProbe({ ttlMs = 60_000 } = {}): (spec: BinarySpec) => Promise<Probe> {
  const cache = new Map<string, { answer: Promise<Probe>; expires: number }>();
  return (spec) => {
    for (const [key, { expires }] of cache) if (expires <= Date.now()) cache.delete(key);
    const key = JSON.stringify(spec);
    const known = cache.get(key);
    if (known) return known.answer;
    const entry = {
      expires: Number.POSITIVE_INFINITY,
      answer: inspect(spec).finally(() => {
        entry.expires = Date.now() + ttlMs;
      }),
    };
    cache.set(key, entry);
    return entry.answer;
  };
}
