import type { RequestHints } from '@terret/harness-core';
import type { Call, CallTraits, Thread } from '@terret/protocol';
import { classify, type ToolRole } from '../classify.ts';

const tools: Record<string, ToolRole> = {
  bash: { kind: 'shell', from: 'command' },
  read: { kind: 'read', from: 'filePath' },
  glob: { kind: 'read', from: 'path' },
  grep: { kind: 'read', from: 'path' },
  edit: { kind: 'edit', from: 'filePath' },
  write: { kind: 'edit', from: 'filePath' },
  apply_patch: { kind: 'edit' },
  webfetch: { kind: 'network', from: 'url' },
  question: { kind: 'question' },
  todowrite: { kind: 'other' },
};

export const toolNames = Object.keys(tools);

/** OpenCode joins a server's name and its tool's with `_`, so this gives the usual `mcp__host__name`. */
export const hostServer = 'mcp__host_';
export const hostToolName = (name: string): string => `${hostServer}_${name}`;

const listOf = (value: unknown): Array<Record<string, unknown>> =>
  Array.isArray(value) ? value.map(Object) : [];

function patchedPaths(patch: string): string[] {
  const headers = patch.matchAll(/\*\*\* (?:(?:Add|Update|Delete) File|Move to):([^\n]*)/g);
  return [...headers].map(([, path = '']) => path.trim());
}

function wordQuestion({ question, options }: Record<string, unknown>): string {
  const labels = listOf(options).flatMap(({ label }) => (typeof label === 'string' ? [label] : []));
  return `${typeof question === 'string' ? question : ''}${labels.length > 0 ? ` (${labels.join(' / ')})` : ''}`;
}

export function classifyCall(call: Call): CallTraits {
  const { patchText, questions, path } = Object(call.input);
  if (call.name === 'apply_patch' && typeof patchText === 'string') {
    return { kind: 'edit', paths: patchedPaths(patchText) };
  }
  if (call.name === 'question') {
    return { kind: 'question', question: listOf(questions).map(wordQuestion).join('\n') };
  }
  if ((call.name === 'glob' || call.name === 'grep') && !path) return { kind: 'read', paths: ['.'] };
  return classify(tools, call);
}

export function classifyRequest({ system }: RequestHints): Thread {
  if (system.startsWith('You are a context summarization agent')) return 'compaction';
  return system.startsWith('You are a title generator') ? 'auxiliary' : 'main';
}
