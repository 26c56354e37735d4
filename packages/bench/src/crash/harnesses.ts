import type { Driver } from '@terret/harness-core';

/** Each is loaded only in a runner that uses it, as every kill pays for a start. */
export const harnesses = {
  'claude-code': async () => (await import('@terret/adapter-claude-code')).claudeCode,
  pi: async () => (await import('@terret/adapter-pi')).pi,
  codex: async () => (await import('@terret/adapter-codex')).codex,
  opencode: async () => (await import('@terret/adapter-acp')).opencode,
  mock: async () => (await import('@terret/testkit')).mockDriver({ maxOutputTokens: 32_000 }),
} satisfies Record<string, () => Promise<Driver>>;

export type HarnessName = keyof typeof harnesses;
