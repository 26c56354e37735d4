import { posix } from 'node:path';
import type { RequestHints } from '@terret/harness-core';
import type { Call, CallTraits, Thread } from '@terret/protocol';
import { z } from 'zod';

/** A tool in a namespace goes by both names, with a dot between. */
export const toolNames: string[] = [
  'apply_patch',
  'exec_command',
  'message_user.request_user_input',
  'view_image',
  'write_stdin',
  // With MCP servers.
  'list_mcp_resource_templates',
  'list_mcp_resources',
  'read_mcp_resource',
  // With subagents.
  'multi_agent_v1.close_agent',
  'multi_agent_v1.resume_agent',
  'multi_agent_v1.send_input',
  'multi_agent_v1.spawn_agent',
  'multi_agent_v1.wait_agent',
];

const text = z.string().optional().catch(undefined);
const Question = z.object({
  question: z.string(),
  options: z.array(z.object({ label: z.string() })).catch([]),
});
const Input = z
  .object({
    cmd: text,
    shell: text,
    chars: text,
    path: text,
    input: text,
    questions: z.array(Question).optional().catch([]),
  })
  .catch({});

/**
 * Every file that a patch adds, changes, deletes or moves to. Codex trims a header before it reads
 * it, so an indented one counts, even where it may be a line of context: too many paths is safe.
 */
function patchPaths(patch: string): string[] {
  const trim = (line: string): string =>
    line.replace(/^\p{White_Space}+/u, '').replace(/(?<!\p{White_Space})\p{White_Space}+$/u, '');
  return patch.split('\n').flatMap((line) => {
    const path = /^\*\*\* (?:Add File|Update File|Delete File|Move to): (.+)$/s.exec(trim(line))?.[1];
    return path === undefined ? [] : [...new Set([path, trim(path)])];
  });
}

export function classifyCall(call: Call): CallTraits {
  const { cmd, shell = 'sh', chars, path, input, questions = [] } = Input.parse(call.input);
  switch (call.name) {
    case 'exec_command': {
      // A line for another kind of shell cannot be judged by its words.
      const readable = cmd !== undefined && ['sh', 'bash', 'zsh'].includes(posix.basename(shell));
      return { kind: 'shell', ...(readable && { command: cmd }) };
    }
    case 'write_stdin':
      // With nothing to write, it only reads more of an allowed command's output.
      return chars ? { kind: 'shell', command: chars } : { kind: 'read', paths: [] };
    case 'apply_patch': {
      const paths = patchPaths(typeof call.input === 'string' ? call.input : (input ?? ''));
      return { kind: 'edit', ...(paths.length > 0 && { paths }) };
    }
    case 'view_image':
      return { kind: 'read', ...(path !== undefined && { paths: [path] }) };
    case 'message_user.request_user_input': {
      const lines = questions.map(({ question, options }) =>
        options.length > 0 ? `${question} (${options.map(({ label }) => label).join(' / ')})` : question,
      );
      return { kind: 'question', question: lines.join('\n') };
    }
    default:
      return { kind: 'other' };
  }
}

function requestKind(metadata = '{}'): unknown {
  try {
    return JSON.parse(metadata).request_kind ?? 'turn';
  } catch {
    // Codex always sends JSON here, so this request is not its own.
    return undefined;
  }
}

export function classifyRequest({ headers }: RequestHints): Thread {
  // A subagent compacts its own history, which must not replace the session's.
  if (headers['x-openai-subagent']) return 'subagent';
  const kind = requestKind(headers['x-codex-turn-metadata']);
  if (kind === 'turn') return 'main';
  return kind === 'compaction' ? kind : 'auxiliary';
}
