import type { McpServerStdio } from '@agentclientprotocol/sdk';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { type OpenOptions, type Supervised, supervise } from '@terret/harness-core';
import { TerretError } from '@terret/protocol';
import { inHome } from './agent.ts';
import { spawn } from './spawn.ts';

/** Joins stdout to the pipe `$1` and stdin to the pipe `$2`. Opened both ways, a pipe never blocks or ends. */
const relay = 'cat 0<>"$1" & cat 1<>"$2"; kill $!';

function createServer({ hostTools, callHostTool }: OpenOptions): Server {
  const server = new Server({ name: 'host', version: '1' }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: hostTools.map((tool) => ({ ...tool, inputSchema: { ...tool.inputSchema, type: 'object' } })),
  }));
  // MCP carries no call id, so the kernel finds the released call by its name and input.
  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    const { content, isError } = await callHostTool({ name: params.name, input: params.arguments ?? {} });
    return {
      content: content.map((part) =>
        part.type === 'text' ? part : { type: 'image', mimeType: part.mediaType, data: part.data },
      ),
      isError,
    };
  });
  return server;
}

/**
 * Serves the host's tools over MCP. The agent starts what it takes for a stdio server, which is one
 * end of two named pipes; the host holds the other end. So it needs no network and no runtime.
 */
export async function serveHostTools(
  name: string,
  options: OpenOptions,
): Promise<{ entry: McpServerStdio; relay: Supervised }> {
  const [TO_HOST, TO_AGENT] = [inHome(options, '.terret/to-host'), inHome(options, '.terret/to-agent')];
  const made = await options.sandbox.run({
    command: 'mkfifo -m 600 "$TO_HOST" "$TO_AGENT"',
    env: { TO_HOST, TO_AGENT },
    abortSignal: options.signal,
  });
  if (made.exitCode !== 0) {
    throw new TerretError('capability_unsupported', `Host tools need named pipes: ${made.stderr.trim()}`);
  }
  const child = spawn(options, { command: '/bin/sh', args: ['-c', relay, 'sh', TO_HOST, TO_AGENT] });
  await createServer(options).connect(new StdioServerTransport(child.stdout, child.stdin));
  return {
    entry: { name, command: '/bin/sh', args: ['-c', relay, 'sh', TO_AGENT, TO_HOST], env: [] },
    relay: supervise("The host tools' relay", child),
  };
}
