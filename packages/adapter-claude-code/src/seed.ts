import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import type { OpenOptions } from '@terret/harness-core';
import { toBlock } from './content.ts';
import { configDirectory } from './environment.ts';

/** Writes the conversation as a Claude Code transcript, and returns its id. A new session has none. */
export async function seed({ sandbox, conversation, model }: OpenOptions): Promise<string | undefined> {
  if (conversation.length === 0) return undefined;
  const sessionId = randomUUID();
  const cwd = sandbox.defaultWorkingDirectory;
  // Claude Code takes the newest row as the end of the conversation, so no two may share a time.
  const start = Date.now() - conversation.length;
  let parentUuid: string | null = null;
  const rows = conversation.map(({ role, parts }, index) => {
    const uuid = randomUUID();
    // Replies that share an id are merged into one.
    const reply = role === 'assistant' && { type: 'message', id: `msg_seed_${index}`, model };
    const message = { role, content: parts.map(toBlock), ...reply };
    const timestamp = new Date(start + index).toISOString();
    const row = { type: role, uuid, parentUuid, sessionId, cwd, timestamp, message };
    parentUuid = uuid;
    return `${JSON.stringify(row)}\n`;
  });
  const project = cwd.replace(/[^a-zA-Z0-9]/g, '-').slice(0, 200);
  const path = posix.join(configDirectory(sandbox), 'projects', project, `${sessionId}.jsonl`);
  await sandbox.writeTextFile({ path, content: rows.join('') });
  return sessionId;
}
