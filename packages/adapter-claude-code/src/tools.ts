import type { RequestHints, SessionPlan } from '@terret/harness-core';
import type { Call, CallTraits, JsonObject, Thread } from '@terret/protocol';

const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

function onFile(kind: 'read' | 'edit', key: string): (input: JsonObject) => CallTraits {
  return (input) => {
    // Claude Code trims a path before it opens it, so a rule must see it trimmed.
    const path = text(input[key])?.trim();
    return { kind, ...(path !== undefined && { paths: [path] }) };
  };
}

function search(root: unknown, pattern: unknown): CallTraits {
  const folder = text(root)?.trim() || '.';
  const glob = text(pattern);
  if (!glob) return { kind: 'read', paths: [folder] };
  return { kind: 'read', paths: [folder, /^[/~]/.test(glob) ? glob : `${folder}/${glob}`] };
}

function wording(questions: unknown): string {
  const asked: Array<JsonObject | null> = Array.isArray(questions) ? questions : [];
  return asked
    .map((item) => {
      const options: Array<JsonObject | null> = Array.isArray(item?.options) ? item.options : [];
      const labels = options.flatMap((option) => text(option?.label) ?? []).join(' / ');
      return `${text(item?.question) ?? ''}${labels && ` (${labels})`}`;
    })
    .join('\n');
}

/**
 * The only tools of its own that Claude Code is given. It is a list of what is on, so whatever
 * schedules work, outlives a turn or runs at the provider stays off, in later releases too.
 */
const builtins = new Map<string, (input: JsonObject) => CallTraits>([
  ['Agent', () => ({ kind: 'other' })],
  ['AskUserQuestion', ({ questions }) => ({ kind: 'question', question: wording(questions) })],
  ['Bash', ({ command }) => ({ kind: 'shell', ...(typeof command === 'string' && { command }) })],
  ['Edit', onFile('edit', 'file_path')],
  ['Glob', ({ path, pattern }) => search(path, pattern)],
  ['Grep', ({ path, glob }) => search(path, glob)],
  ['NotebookEdit', onFile('edit', 'notebook_path')],
  ['Read', onFile('read', 'file_path')],
  ['WebFetch', ({ url }) => ({ kind: 'network', ...(typeof url === 'string' && { url }) })],
  ['Write', onFile('edit', 'file_path')],
]);

export const toolNames: string[] = [...builtins.keys()];

export function enabledTools({ builtinTools, subagents }: SessionPlan): string[] {
  return toolNames.filter((name) => (name === 'Agent' ? subagents : builtinTools));
}

export function classifyCall({ name, input }: Call): CallTraits {
  return builtins.get(name)?.(Object(input)) ?? { kind: 'other' };
}

export function classifyRequest({ headers }: RequestHints): Thread {
  const label = headers['x-claude-code-request-class'] ?? 'main';
  if (label !== 'main' && label !== 'compaction') return label === 'subagent' ? label : 'auxiliary';
  // A subagent compacts its own history, which must not replace the session's.
  return headers['x-claude-code-agent-id'] ? 'subagent' : label;
}

/** The MCP server under which the host's tools appear. */
export const hostServer = 'host';
export const hostToolName = (name: string): string => `mcp__${hostServer}__${name}`;
