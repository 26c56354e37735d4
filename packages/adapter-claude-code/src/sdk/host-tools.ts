import type { McpServerConfig } from '@anthropic-ai/claude-agent-sdk/core';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import type { OpenOptions } from '@terret/harness-core';
import { hostServer } from '../tools.ts';

/** Serves the host's tools in this process. The handlers are raw so that schemas pass unchanged. */
export function hostToolServer({ hostTools, callHostTool }: OpenOptions): McpServerConfig {
  const instance = new McpServer({ name: hostServer, version: '1.0.0' }, { capabilities: { tools: {} } });
  instance.server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: hostTools.map(({ name, description, inputSchema }) => ({
      name,
      description,
      inputSchema: { ...inputSchema, type: 'object' },
      // Past this size Claude Code gives the model a file in place of the result.
      _meta: { 'anthropic/maxResultSizeChars': 500_000, 'anthropic/alwaysLoad': true },
    })),
  }));
  instance.server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    const id = params._meta?.['claudecode/toolUseId'] as string | undefined;
    const { content, isError } = await callHostTool({ id, name: params.name, input: params.arguments ?? {} });
    return {
      isError,
      content: content.map((part) =>
        part.type === 'text' ? part : { type: 'image', data: part.data, mimeType: part.mediaType },
      ),
    };
  });
  return { type: 'sdk', name: hostServer, instance };
}
