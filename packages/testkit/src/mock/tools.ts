import type { HostToolSpec, OpenOptions, ToolResult } from '@terret/harness-core';
import type { Call, CallTraits } from '@terret/protocol';

const tool = (name: string, description: string, key: string): HostToolSpec => ({
  name,
  description,
  inputSchema: { type: 'object', properties: { [key]: { type: 'string' } }, required: [key] },
});

export const builtinTools = [
  tool('bash', 'Run a shell command.', 'command'),
  tool('ask', 'Ask the user.', 'question'),
];

function textAt(input: unknown, key: string): string | undefined {
  const value = Object(input)[key];
  return typeof value === 'string' ? value : undefined;
}

export function classifyCall({ name, input }: Call): CallTraits {
  const command = textAt(input, 'command');
  if (name === 'bash') return { kind: 'shell', ...(command !== undefined && { command }) };
  if (name === 'ask') return { kind: 'question', question: textAt(input, 'question') ?? '' };
  return { kind: 'other' };
}

const said = (text: string, isError: boolean): ToolResult => ({ content: [{ type: 'text', text }], isError });

export async function runCall(call: Call, open: OpenOptions, abortSignal: AbortSignal): Promise<ToolResult> {
  if (open.hostTools.some(({ name }) => name === call.name)) return open.callHostTool(call);
  const { kind, command } = classifyCall(call);
  if (kind === 'other' || !open.builtinTools) return said(`There is no tool named ${call.name}.`, true);
  if (kind === 'question') return said('Nobody is here to answer.', true);
  if (command === undefined) return said('The input needs a command.', true);
  const { exitCode, stdout, stderr } = await open.sandbox.run({ command, abortSignal });
  const output = stdout + stderr;
  if (exitCode !== 0) return said(`Exit code ${exitCode}\n${output}`, true);
  return said(output.trim() ? output : '(no output)', false);
}
