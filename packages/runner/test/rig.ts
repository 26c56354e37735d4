import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { memoryStore } from '@terret/kernel';
import { textOf } from '@terret/protocol';
import { processSandbox } from '@terret/sandbox-local';
import { mockDriver, type Script, type SeenRequest, startProvider } from '@terret/testkit';
import { onTestFinished } from 'vitest';
import { createRunner, type RunnerOptions } from '../src/index.ts';

export function tempDir() {
  const directory = mkdtempSync(join(tmpdir(), 'terret-test-'));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

export function makeRepo(files: Record<string, string> = { 'a.txt': 'one\n' }) {
  const repo = tempDir();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(repo, path)), { recursive: true });
    writeFileSync(join(repo, path), text);
  }
  execFileSync(
    'sh',
    ['-c', 'git init -q && git add -A && git -c user.name=t -c user.email=t@example.com commit -qm base'],
    { cwd: repo },
  );
  return repo;
}

/** A provider, a store and a repository, and as many runners on them as a test has processes. */
export async function rig(script: Script, options: Partial<RunnerOptions> = {}) {
  const provider = await startProvider({ script });
  onTestFinished(() => provider.close());
  const store = options.store ?? memoryStore();
  const upstream = { baseUrl: provider.url, apiKey: provider.apiKey };
  const another = (overrides: Partial<RunnerOptions> = {}) => {
    const runner = createRunner({
      drivers: [mockDriver()],
      sandboxes: [processSandbox()],
      providers: { anthropic: upstream, openai: upstream },
      directory: tempDir(),
      store,
      ...options,
      ...overrides,
    });
    onTestFinished(() => runner.close());
    return runner;
  };
  const records = async (id: string, kind: string) =>
    (await store.read(id)).filter((record) => record.kind === kind).map((record) => record.data);
  const last = () => provider.requests.at(-1) as SeenRequest;
  return { provider, store, runner: another(), another, repo: makeRepo(), records, last };
}

export const resultTexts = (request: SeenRequest) => request.results.map((result) => textOf(result.content));
export const userText = (request: SeenRequest) =>
  request.messages.flatMap((message) => (message.role === 'user' ? [textOf(message.parts)] : [])).join('\n');
export const patchOf = ({ patch }: { patch: Uint8Array }) => Buffer.from(patch).toString();
export const sh = (...commands: string[]) => ({ calls: commands.map((shell) => ({ shell })) });
export const done = { text: 'Done.' };
