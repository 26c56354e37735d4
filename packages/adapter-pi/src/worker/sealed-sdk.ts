// Pi's SDK as `@ai-sdk/harness-pi` sees it. The harness has no setting to keep Pi from loading the
// host's and the repository's files, nor to seed it in memory, so its sessions are built here.
import { basename, dirname } from 'node:path';
import type { AgentSession, CreateAgentSessionOptions } from '@earendil-works/pi-coding-agent';

export { defineTool, ModelRegistry, ModelRuntime, SettingsManager } from '@earendil-works/pi-coding-agent';

/** Who builds each open session, by its id. */
export const builders = new Map<string, (options: CreateAgentSessionOptions) => Promise<AgentSession>>();

export async function createAgentSession(
  options: CreateAgentSessionOptions,
): Promise<{ session: AgentSession }> {
  // The harness names each session's directory after its id.
  const build = builders.get(basename(dirname(options.agentDir ?? '')));
  if (!build) throw new Error('The Pi session was closed.');
  return { session: await build(options) };
}

/** The builder brings its own loader and history, so the harness's are never used. */
export class DefaultResourceLoader {
  async reload(): Promise<void> {}
}
export const SessionManager = {
  create: (): { getSessionFile(): undefined } => ({ getSessionFile: () => undefined }),
};
