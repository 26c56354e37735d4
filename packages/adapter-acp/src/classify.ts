import type { Call, CallKind, CallTraits } from '@terret/protocol';

/** What a tool does, and the key of its input that holds the command, path, address or question. */
export interface ToolRole {
  kind: CallKind;
  from?: string;
}

export function classify(tools: Readonly<Record<string, ToolRole>>, { name, input }: Call): CallTraits {
  const { kind = 'other', from } = (Object.hasOwn(tools, name) && tools[name]) || {};
  const value: unknown = from && Object(input)[from];
  if (kind === 'read' || kind === 'edit') {
    const paths = [value].flat();
    return paths.every((path) => typeof path === 'string') ? { kind, paths } : { kind };
  }
  if (typeof value !== 'string' || kind === 'other') return { kind };
  return { kind, [{ shell: 'command', network: 'url', question: 'question' }[kind]]: value };
}
