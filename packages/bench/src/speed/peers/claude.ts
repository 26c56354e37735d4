import { copyFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PassThrough } from 'node:stream';
import { fileURLToPath } from 'node:url';
import type { HarnessV1 } from '@ai-sdk/harness';
import { HarnessAgent } from '@ai-sdk/harness/agent';
import { createClaudeCode } from '@ai-sdk/harness-claude-code';
import { query } from '@anthropic-ai/claude-agent-sdk';
import { tempDir } from '../fixtures.ts';
import { assertAnswered, model, prompt, type Upstream } from '../task.ts';
import { hostSandbox } from './host-sandbox.ts';

export interface Conversation extends AsyncDisposable {
  turn(): Promise<void>;
}

/** The peers skip the same start-up work that Terret has Claude Code skip. */
function environment(): Record<string, string> {
  const home = tempDir();
  const off = ['NONESSENTIAL_TRAFFIC', 'AUTO_MEMORY', 'BACKGROUND_TASKS', 'CLAUDE_MDS', 'CRON', 'WORKFLOWS'];
  return {
    ...Object.fromEntries(off.map((name) => [`CLAUDE_CODE_DISABLE_${name}`, '1'])),
    HOME: home,
    CLAUDE_CONFIG_DIR: join(home, '.claude'),
    ENABLE_TOOL_SEARCH: 'false',
    // Without this, root may not bypass permissions, as the bridge does.
    IS_SANDBOX: '1',
  };
}

/** One live process for every turn, which is the SDK at its fastest. */
export function openBareSdk({ url, apiKey }: Upstream, cwd: string, tools: string[]): Conversation {
  const prompts = new PassThrough({ objectMode: true });
  const messages = query({
    prompt: prompts,
    options: {
      cwd,
      model,
      tools,
      env: { ...process.env, ...environment(), ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: apiKey },
      systemPrompt: { type: 'preset', preset: 'claude_code' },
      settingSources: [],
      strictMcpConfig: true,
      permissionMode: 'default',
      canUseTool: async (_name, updatedInput) => ({ behavior: 'allow', updatedInput }),
    },
  });
  return {
    async turn() {
      prompts.write({ type: 'user', message: { role: 'user', content: prompt }, parent_tool_use_id: null });
      for (let next = await messages.next(); !next.done; next = await messages.next()) {
        if (next.value.type === 'result') return assertAnswered('result' in next.value && next.value.result);
      }
      throw new Error('Claude Code exited before it answered.');
    },
    async [Symbol.asyncDispose]() {
      prompts.end();
      // The stream ends when the process has, so none of its exit falls in another's time.
      await Array.fromAsync(messages);
    },
  };
}

/**
 * Installs the bridge ahead of time, as a sandbox's snapshot would have it. It runs on this package's
 * Agent SDK, so all three contenders drive the same binary. Returns its directory.
 */
export function installBridge(): string {
  const directory = tempDir();
  const adapter = dirname(fileURLToPath(import.meta.resolve('@ai-sdk/harness-claude-code')));
  copyFileSync(join(adapter, 'bridge/index.mjs'), join(directory, 'bridge.mjs'));
  symlinkSync(join(import.meta.dirname, '../../../node_modules'), join(directory, 'node_modules'));
  return directory;
}

export async function openHarnessAgent({ url, apiKey }: Upstream, bridge: string): Promise<Conversation> {
  const { getBootstrap: _installed, ...harness } = createClaudeCode({
    model,
    auth: { anthropic: { baseUrl: url, apiKey } },
  });
  const agent = new HarnessAgent({
    // This adapter is built on an older release of the harness package, whose types differ.
    harness: harness as unknown as HarnessV1,
    sandbox: hostSandbox(tempDir(), environment(), (command) =>
      command.replace('/tmp/harness/claude-code', bridge),
    ),
    permissionMode: 'allow-all',
  });
  const session = await agent.createSession();
  return {
    turn: async () => assertAnswered((await agent.generate({ session, prompt })).text),
    [Symbol.asyncDispose]: () => session.destroy(),
  };
}
