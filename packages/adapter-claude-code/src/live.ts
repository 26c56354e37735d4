// This file also runs inside a remote sandbox, so it imports only types and Node's own modules.
import { PassThrough } from 'node:stream';
import type * as AgentSdk from '@anthropic-ai/claude-agent-sdk/core';
import type { CallToolRequest, CallToolResult, ListToolsResult } from '@modelcontextprotocol/sdk/types.js';
import type { OpenOptions } from '@terret/harness-core';
import type { Effort } from '@terret/protocol';

export type Sdk = Pick<typeof AgentSdk, 'query' | 'createSdkMcpServer'>;

/** All that starts Claude Code, as plain JSON. */
export interface Launch {
  options: AgentSdk.Options;
  hostServer: string;
  hostTools: OpenOptions['hostTools'];
}

export interface Prompt {
  text: string;
  /** Unless this is set, `@path` inlines a file and `/name` runs a command, unseen by the gate. */
  verbatim: boolean;
  effort?: Effort;
}

/** One Claude Code process, for any number of prompts. Each member rejects if the process is lost. */
export interface Live {
  ready(): Promise<unknown>;
  /** The last message is the result. */
  send(prompt: Prompt): AsyncGenerator<AgentSdk.SDKMessage>;
  close(): void;
}

type CallHostTool = OpenOptions['callHostTool'];

/** The handler is raw so that schemas pass unchanged. */
function serve(sdk: Sdk, { hostServer, hostTools }: Launch, call: CallHostTool): AgentSdk.McpServerConfig {
  const server = sdk.createSdkMcpServer({ name: hostServer, tools: [] });
  const tools: ListToolsResult['tools'] = hostTools.map((tool) => ({
    ...tool,
    inputSchema: { ...tool.inputSchema, type: 'object' },
    // Past this size Claude Code gives the model a file in place of the result.
    _meta: { 'anthropic/maxResultSizeChars': 500_000, 'anthropic/alwaysLoad': true },
  }));
  for (const method of ['tools/list', 'tools/call']) server.instance.server.removeRequestHandler(method);
  server.instance.server.fallbackRequestHandler = async ({ method, params }) => {
    if (method === 'tools/list') return { tools };
    if (method !== 'tools/call') throw Object.assign(new Error('Method not found'), { code: -32601 });
    const { name, arguments: input = {}, _meta } = params as CallToolRequest['params'];
    const { content, isError } = await call({ id: _meta?.['claudecode/toolUseId'] as string, name, input });
    return {
      isError,
      content: content.map((part) =>
        part.type === 'text' ? part : { type: 'image', data: part.data, mimeType: part.mediaType },
      ),
    } satisfies CallToolResult;
  };
  return server;
}

export function startLive(sdk: Sdk, launch: Launch, callHostTool: CallHostTool): Live {
  const prompts = new PassThrough({ objectMode: true });
  const host = launch.hostTools.length > 0 && { [launch.hostServer]: serve(sdk, launch, callHostTool) };
  const query = sdk.query({
    prompt: prompts,
    options: {
      ...launch.options,
      mcpServers: { ...launch.options.mcpServers, ...host },
      // A call that reaches Claude Code has passed the gate. Bypass mode is refused to root.
      permissionMode: 'default',
      canUseTool: async (_name, updatedInput) => ({ behavior: 'allow', updatedInput }),
    },
  });

  let current: Effort | undefined;
  async function setEffort(effort: Effort | undefined): Promise<void> {
    if (effort === current) return;
    if (effort === 'none' || current === 'none')
      await query.setMaxThinkingTokens(effort === 'none' ? 0 : null);
    await query.applyFlagSettings({ effortLevel: effort === 'none' ? null : (effort ?? null) });
    current = effort;
  }

  return {
    ready: () => query.initializationResult(),
    async *send({ text, verbatim, effort }) {
      await setEffort(effort);
      prompts.write({
        type: 'user',
        message: { role: 'user', content: text },
        parent_tool_use_id: null,
        ...(verbatim && { client_composed: true }),
      } satisfies AgentSdk.SDKUserMessage);
      // Leaving a `for await` would close the query, which must outlive the prompt.
      for (let next = await query.next(); !next.done; next = await query.next()) {
        yield next.value;
        if (next.value.type === 'result') return;
      }
      throw new Error('Claude Code exited before it answered.');
    },
    close() {
      query.close();
      prompts.end();
    },
  };
}
