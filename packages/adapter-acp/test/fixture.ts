import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { DriverInstance, HarnessEvent, OpenOptions } from '@terret/harness-core';
import { processSandbox } from '@terret/sandbox-local';
import { type Script, startProvider } from '@terret/testkit';
import { onTestFinished } from 'vitest';

export const { signal } = new AbortController();

type Setup = Partial<OpenOptions> & { script?: Script; files?: Record<string, string> };

/** Starts an agent on a workspace that has `files`, with a scripted provider as its model port. */
export async function launch(instance: DriverInstance, { script = [], files = {}, ...options }: Setup = {}) {
  const scratch = await realpath(await mkdtemp(join(tmpdir(), 'terret-acp-scratch-')));
  const workspace = await realpath(await mkdtemp(join(tmpdir(), 'terret-acp-')));
  onTestFinished(async () => {
    for (const folder of [scratch, workspace]) await rm(folder, { recursive: true });
  });
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(workspace, name)), { recursive: true });
    await writeFile(join(workspace, name), content);
  }
  const provider = await startProvider({ script });
  onTestFinished(provider.close);
  const lists = { dependencies: [], readOnly: [] };
  const place = { workspace, scratch, subdirectory: '', sessionKey: scratch, modelUrl: provider.url };
  const sandbox = await processSandbox().open({
    ...place,
    ...lists,
    config: {},
    env: {},
    timeoutMs: 1e6,
    signal,
  });
  onTestFinished(() => sandbox.stop());

  const events: HarnessEvent[] = [];
  const plan = { model: 'claude-sonnet-4-6', wire: 'anthropic', builtinTools: true, mcpServers: {} };
  const guidance = { instructions: '', skills: [], hostTools: [], conversation: [] };
  const session = await instance.open({
    ...{ ...plan, ...guidance, sandbox, signal, token: provider.apiKey },
    emit: (event) => void events.push(event),
    ...options,
  } as OpenOptions);
  onTestFinished(session.close);
  return {
    session,
    events,
    provider,
    sandbox,
    workspace,
    say: (prompt: string) => session.runTurn({ prompt, signal }),
  };
}
