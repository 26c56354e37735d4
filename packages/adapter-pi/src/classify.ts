import type { RequestHints } from '@terret/harness-core';
import type { Call, CallTraits, Thread } from '@terret/protocol';

export const toolNames = ['read', 'write', 'edit', 'bash', 'grep', 'find', 'ls'];

export function classifyCall({ name, input }: Call): CallTraits {
  // Pi turns a number or a boolean into the string that its schema asks for, and then runs the call.
  const text = (key: string): string | undefined => {
    const value: unknown = Object(input)[key];
    return value === undefined || typeof value === 'object' ? undefined : String(value);
  };
  const file = text('file_path');
  const command = text('command');
  switch (name) {
    case 'bash':
      return { kind: 'shell', ...(command !== undefined && { command }) };
    case 'read':
    case 'write':
    case 'edit':
      return { kind: name === 'read' ? 'read' : 'edit', ...(file !== undefined && { paths: [file] }) };
    case 'grep':
    case 'find':
    case 'ls':
      return { kind: 'read', paths: [text('path') || '.'] };
    default:
      return { kind: 'other' };
  }
}

/** Pi sends no other side request, and a main request's system prompt never starts like this. */
export function classifyRequest({ system }: RequestHints): Thread {
  return system.startsWith('You are a context summarization assistant') ? 'compaction' : 'main';
}
