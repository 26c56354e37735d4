// An MCP server with one tool, which is named by the variable TOOL.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';

const server = new McpServer({ name: 'docs', version: '1' });
server.registerTool(String(process.env.TOOL), {}, () => ({ content: [] }));
await server.connect(new StdioServerTransport());
