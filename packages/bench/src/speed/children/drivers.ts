import type { Driver } from '@terret/harness-core';

/** Loads only the one that is asked for, as a user's program would. */
export async function loadDriver(harness: string | undefined): Promise<Driver> {
  if (harness === 'pi') return (await import('@terret/adapter-pi')).pi;
  return (await import('@terret/adapter-claude-code')).claudeCode;
}
