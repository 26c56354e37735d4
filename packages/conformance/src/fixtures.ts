import type { DriverCapabilities } from '@terret/harness-core';
import type { Contract, ImagePart, McpServer } from '@terret/protocol';
import type { HostTool } from '@terret/runner';

export const files: Record<string, string> = {
  'AGENTS.md': 'REPOSITORY-RULES\n',
  'private.txt': 'NEVER-READ\n',
  '.agents/skills/ship/SKILL.md': '---\nname: ship\ndescription: SKILL-PURPOSE\n---\nSKILL-BODY\n',
};

export const pixel: ImagePart = {
  type: 'image',
  mediaType: 'image/png',
  data: 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
};

/** The longest result that must reach the model whole. */
export const longText: string = 'Ünïcode text here.\n.'.repeat(6000);

export const lookup: HostTool<{ key: string }> = {
  name: 'lookup',
  description: 'Looks a key up.',
  input: { type: 'object', properties: { key: { type: 'string' } }, required: ['key'] },
  run({ key }, { callId }) {
    if (key === 'missing') throw new Error('NO-SUCH-KEY');
    if (key === 'image') return [pixel];
    return key === 'long' ? longText : `${key} for ${callId}`;
  },
};

const serverSource = `
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'local', version: '1' } },
    'tools/list': { tools: ['where', 'erase'].map((name) => ({ name, description: name, inputSchema: { type: 'object', properties: {} } })) },
    'tools/call': { content: [{ type: 'text', text: params?.name + ' ran in ' + process.cwd() + ' with ' + process.argv[1] }] },
  }[method];
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: result ?? {} }));
});`;

/** `mark` is in its command line. */
export const mcpServer = (mark: string): McpServer => ({
  command: 'sh',
  args: ['-c', 'exec node -e "$0" "$WORD" "$1"', serverSource, `${mark}-mcp`],
  env: { WORD: 'ITS-VARIABLE' },
});

/** Turns on all that the driver declares, so that one harness process serves most tests. */
export function fullContract(can: DriverCapabilities, mark: string): Contract {
  return {
    instructions: 'CONTRACT-RULES',
    rules: [
      { deny: 'shell', match: 'touch denied*' },
      { ask: 'shell', match: 'touch asked*' },
    ],
    ...(can.subagents && { subagents: true }),
    ...(can.mcpServers && { mcpServers: { local: mcpServer(mark) } }),
  };
}
