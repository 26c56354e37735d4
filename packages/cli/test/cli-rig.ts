import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { sqliteStore } from '@terret/kernel';
import { bubblewrap } from '@terret/sandbox-local';
import { type Script, startProvider } from '@terret/testkit';
import { join as quote } from 'shlex';
import { expect, onTestFinished, vi } from 'vitest';

export const cliRoot = join(import.meta.dirname, '..');
export const mockAdapter = join(import.meta.dirname, 'mock-adapter.ts');
export const mock = ['--harness', mockAdapter, '--sandbox', 'process'];
export const noBubblewrap = (await bubblewrap().probe()).status !== 'ready';
export const lacks = (program: string) => spawnSync(program, ['--help']).error !== undefined;
export const noTerminal = !String(spawnSync('script', ['--version']).stdout).includes('util-linux');

// A test may start a dozen processes in a row, on a machine that is busy.
vi.setConfig({ testTimeout: 400_000 });

export const sh = (shell: string, text?: string) => ({ text, calls: [{ shell }] });
export const done = { text: 'Done.' };

interface Start {
  env?: Record<string, string | undefined>;
  bin?: string;
  /** Runs it on a pseudo-terminal, whose screen is `stdout`. */
  terminal?: boolean;
  /** Without this, stdin is a pipe that nobody closes. */
  input?: string | Uint8Array;
}

/** A checkout, a state directory and a scripted provider, and the real command to run on them. */
export async function cliRig(script: Script = [done], options: { requireKey?: boolean } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'terret-cli-'));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const provider = await startProvider({ script, ...options });
  onTestFinished(() => provider.close());
  const [repo, home] = [join(root, 'repo'), join(root, 'state')];
  const base = {
    PATH: process.env.PATH,
    HOME: root,
    NODE_COMPILE_CACHE: join(cliRoot, 'node_modules/.cache/compile'),
    TERRET_HOME: home,
    ANTHROPIC_BASE_URL: provider.url,
    ANTHROPIC_API_KEY: provider.apiKey,
  };

  function write(name: string, content: string | Uint8Array) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content, { mode: 0o755 });
    return join(root, name);
  }
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
      cwd: repo,
      env: base,
      encoding: 'utf8',
    });
  write('repo/a.txt', 'one\n');
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'base'],
  ])
    git(...args);

  function start(args: string[], { env, bin = join(cliRoot, 'src/bin.ts'), terminal, input }: Start = {}) {
    const argv = [process.execPath, '--conditions=terret-source', bin, ...args];
    const [command, ...rest] = terminal ? ['script', '-qec', `exec ${quote(argv)}`, '/dev/null'] : argv;
    const child = spawn(command, rest, { cwd: repo, env: { ...base, ...env } });
    if (input !== undefined) child.stdin.end(input);
    const chunks = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
    for (const name of ['stdout', 'stderr'] as const)
      child[name].on('data', (chunk) => chunks[name].push(chunk));
    const text = (name: keyof typeof chunks) => Buffer.concat(chunks[name]).toString();
    const ended = once(child, 'close').then(([code]) => ({
      code,
      stdout: text('stdout'),
      stderr: text('stderr'),
      bytes: Buffer.concat(chunks.stdout),
    }));
    onTestFinished(async () => {
      child.kill('SIGKILL');
      child.stdout.resume();
      await ended;
    });
    const says = (words: string) =>
      expect.poll(() => text('stdout') + text('stderr'), { timeout: 100_000 }).toContain(words);
    return { child, ended, says, text };
  }
  const terret = (args: string[], how?: Start) => start(args, how).ended;
  async function json(args: string[], how?: Start) {
    const { code, stdout, stderr } = await terret(['--json', ...args], how);
    return { code, stderr, value: JSON.parse(stdout) };
  }

  const store = sqliteStore(join(home, 'sessions.db'));
  onTestFinished(() => store.close());
  const records = async (id: string, kind: string) =>
    (await store.read(id)).flatMap((record) => (record.kind === kind ? [record.data] : []));

  /** A command that counts its runs outside the workspace, and ends when the test lets it. */
  const gate = {
    command: `echo run >> ${root}/runs; until [ -e ${root}/open ]; do sleep 0.05; done; echo passed`,
    reached: () => expect.poll(() => existsSync(join(root, 'runs')), { timeout: 100_000 }).toBe(true),
    open: () => write('open', ''),
  };
  return { root, repo, home, provider, store, records, write, git, start, terret, json, gate };
}
