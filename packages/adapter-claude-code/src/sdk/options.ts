import type { Options } from '@anthropic-ai/claude-agent-sdk/core';
import { instructionsWithSkills, type OpenOptions } from '@terret/harness-core';
import type { ClaudeCodeConfig } from '../config.ts';
import { environment, settings } from '../environment.ts';
import { seed } from '../seed.ts';
import { enabledTools, hostServer } from '../tools.ts';

async function mcpServers(options: OpenOptions): Promise<Options['mcpServers']> {
  // `alwaysLoad` makes the first request wait for a server, so its tools are there from the start.
  const servers: Options['mcpServers'] = Object.fromEntries(
    Object.entries(options.mcpServers).map(([name, server]) => [name, { ...server, alwaysLoad: true }]),
  );
  if (options.hostTools.length === 0) return servers;
  const { hostToolServer } = await import('./host-tools.ts');
  return { ...servers, [hostServer]: hostToolServer(options) };
}

/** Writes what Claude Code reads at start into the sandbox, and returns the SDK's options. */
export async function prepare(options: OpenOptions, config: ClaudeCodeConfig): Promise<Options> {
  const [resume, append, servers] = await Promise.all([
    seed(options),
    instructionsWithSkills(options),
    mcpServers(options),
  ]);
  return {
    resume,
    cwd: options.sandbox.defaultWorkingDirectory,
    model: options.model,
    env: environment(options, config),
    systemPrompt: { type: 'preset', preset: 'claude_code', append },
    tools: enabledTools(options),
    mcpServers: servers,
    // Nothing in the repository may configure the harness: hooks and servers would run ungated.
    settingSources: [],
    strictMcpConfig: true,
    settings,
    settingsDelivery: 'argv',
    mcpServersDelivery: 'initialize',
    // A call that reaches Claude Code has passed the gate. Bypass mode is refused to root.
    permissionMode: 'default',
    canUseTool: async (_name, updatedInput) => ({ behavior: 'allow', updatedInput }),
  };
}
