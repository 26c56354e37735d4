import type { Driver, DriverInstance } from '@terret/harness-core';
import { TerretError } from '@terret/protocol';
import { findBinary, probe, reinstall } from './binary.ts';
import { type ClaudeCodeConfig, configSchema } from './config.ts';
import { classifyCall, classifyRequest, hostServer, hostToolName, toolNames } from './tools.ts';

function createInstance(config: ClaudeCodeConfig): DriverInstance {
  const binary = findBinary(config);
  return {
    readOnlyPaths: binary ? [binary] : [],
    check({ sandboxCapabilities, mcpServers }) {
      if (!sandboxCapabilities.stdin) {
        throw new TerretError(
          'capability_unsupported',
          'Claude Code needs a sandbox that runs real programs. Use bubblewrap, or the pi harness.',
        );
      }
      if (hostServer in mcpServers) {
        throw new TerretError('invalid_config', `The MCP server name "${hostServer}" is taken. Rename it.`);
      }
    },
    async open(options) {
      if (!binary) throw new TerretError('not_installed', `Claude Code was not found. ${reinstall}`);
      const { openSdkSession } = await import('./sdk/session.ts');
      return openSdkSession(options, config, binary);
    },
  };
}

export const claudeCode: Driver<ClaudeCodeConfig> = {
  kind: 'claude-code',
  configSchema,
  capabilities: {
    wires: ['anthropic'],
    seeding: true,
    hostTools: true,
    onlyHostTools: true,
    compaction: true,
    skills: true,
    subagents: true,
    mcpServers: true,
    efforts: ['none', 'low', 'medium', 'high', 'xhigh', 'max'],
  },
  defaultModel: 'anthropic/claude-sonnet-4-6',
  toolNames,
  classifyCall,
  classifyRequest,
  hostToolName,
  probe,
  createInstance,
};
