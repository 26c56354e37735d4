import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DriverInstance, HarnessEvent, OpenOptions } from '@terret/harness-core';
import { processSandbox } from '@terret/sandbox-local';
import { type ProviderOptions, startProvider } from '@terret/testkit';
import { onTestFinished } from 'vitest';

export const signal = new AbortController().signal;

/** Opens Pi straight on a scripted provider, in a new sandbox with no stdin. */
export async function start(
  instance: DriverInstance,
  script: ProviderOptions['script'],
  overrides: Partial<OpenOptions> & { prepare?(paths: { root: string; workspace: string }): void } = {},
) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'terret-pi-')));
  const [workspace = '', scratch = ''] = ['workspace', 'scratch'].map((name) => join(root, name));
  for (const directory of [workspace, scratch]) mkdirSync(directory);
  overrides.prepare?.({ root, workspace });
  const provider = await startProvider({ script });
  const kind = processSandbox();
  const sandbox = await kind.open({
    ...{ workspace, scratch, signal, sessionKey: root, config: {}, subdirectory: '' },
    ...{ dependencies: [], readOnly: [], env: {}, timeoutMs: 120_000 },
  });
  onTestFinished(async () => {
    await Promise.all([sandbox.stop(), provider.close()]);
    rmSync(root, { recursive: true, force: true });
  });
  const events: HarnessEvent[] = [];
  const session = await instance.open({
    model: 'claude-sonnet-4-6',
    wire: 'anthropic',
    builtinTools: true,
    subagents: false,
    mcpServers: {},
    sandboxCapabilities: { ...kind.capabilities, stdin: false },
    sandbox: { ...sandbox, spawnWithStdin: undefined },
    token: provider.apiKey,
    hostUrl: provider.url,
    conversation: [],
    instructions: '',
    skills: [],
    hostTools: [],
    hostToolNames: overrides.hostTools?.map((tool) => tool.name) ?? [],
    callHostTool: async () => ({ content: [], isError: true }),
    emit: (event) => events.push(event),
    signal,
    ...overrides,
  });
  onTestFinished(() => session.close());
  const say = (prompt: string) => session.runTurn({ prompt, signal });
  return { session, say, events, provider, requests: provider.requests, root, workspace };
}
