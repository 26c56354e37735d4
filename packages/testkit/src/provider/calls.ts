import type { Call } from '@terret/protocol';
import { Refusal, type ScriptedCall } from './script.ts';
import type { DeclaredTool } from './wires/wire.ts';

type Unnumbered = Omit<Call, 'id'>;

const findTool = (tools: DeclaredTool[], names: string[]): DeclaredTool | undefined =>
  names.flatMap((name) => tools.filter((tool) => tool.name === name))[0];

function shellCall(command: string, tools: DeclaredTool[]): Unnumbered {
  const tool = findTool(tools, ['Bash', 'bash', 'exec_command', 'shell_command', 'shell']);
  if (!tool) {
    const names = tools.map(({ name }) => name).join(', ') || 'none';
    throw new Refusal(`The script runs a command, but the request declares no shell tool. It has: ${names}.`);
  }
  const { name, keys } = tool;
  if (name === 'exec_command') return { name, input: { cmd: command } };
  if (name === 'shell') return { name, input: { command: ['bash', '-lc', command] } };
  const described = name === 'bash' && keys.includes('description');
  return { name, input: { command, ...(described && { description: 'Run a command' }) } };
}

const quote = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

function writeCall(path: string, content: string, tools: DeclaredTool[]): Unnumbered {
  const tool = findTool(tools, ['Write', 'write']);
  const key = tool?.keys.find((name) => ['file_path', 'filePath', 'path'].includes(name));
  if (tool && key) return { name: tool.name, input: { [key]: path, content } };
  const target = quote(path);
  return shellCall(`mkdir -p -- "$(dirname -- ${target})" && printf %s ${quote(content)} > ${target}`, tools);
}

/** Words a scripted call in the tools of the harness that is asking. An unknown name stays as it is. */
export function resolveCall(call: ScriptedCall, tools: DeclaredTool[]): Unnumbered {
  if ('shell' in call) return shellCall(call.shell, tools);
  if ('write' in call) return writeCall(call.write.path, call.write.content, tools);
  const tool =
    findTool(tools, [call.name]) ??
    tools.find(
      ({ name }) =>
        name.endsWith(`.${call.name}`) || (name.startsWith('mcp__') && name.endsWith(`__${call.name}`)),
    );
  return { name: tool?.name ?? call.name, input: call.input ?? {} };
}
