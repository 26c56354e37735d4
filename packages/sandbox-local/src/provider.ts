import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import type { Sandbox, SandboxSession, SandboxSpec } from '@terret/harness-core';

export interface LocalOptions {
  /** The user's PATH. By default, the system's usual directories and this Node's. */
  path?: string;
}

const systemPath = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';

/** Relative entries are left out: they would mean another place in the sandbox. */
export function searchPath({ path }: LocalOptions): string[] {
  const node = dirname(process.execPath);
  const entries = `${path ?? node}:${systemPath}:${node}`.split(':');
  return [...new Set(entries.filter(isAbsolute))];
}

/** Adds the AI SDK's `createSession`: a sandbox on an empty temporary workspace, which `stop` removes. */
export function asProvider<Config>(
  sandbox: Omit<Sandbox<Config>, 'specificationVersion' | 'createSession'>,
): Sandbox<Config> {
  return {
    ...sandbox,
    specificationVersion: 'harness-sandbox-v1',
    async createSession({ sessionId, abortSignal, onFirstCreate } = {}): Promise<SandboxSession> {
      const root = await mkdtemp(join(tmpdir(), 'terret-sandbox-'));
      const spec: SandboxSpec<Config> = {
        config: sandbox.configSchema.parse({}),
        sessionKey: sessionId ?? root,
        workspace: join(root, 'workspace'),
        subdirectory: '',
        scratch: join(root, 'scratch'),
        dependencies: [],
        readOnly: [],
        env: {},
        timeoutMs: Number.POSITIVE_INFINITY,
        signal: abortSignal ?? new AbortController().signal,
      };
      let session: SandboxSession | undefined;
      async function stop(): Promise<void> {
        await session?.stop();
        await rm(root, { recursive: true, force: true });
      }
      try {
        await Promise.all([mkdir(spec.workspace), mkdir(spec.scratch)]);
        session = await sandbox.open(spec);
        await onFirstCreate?.(session.restricted(), { abortSignal });
        return { ...session, stop, destroy: stop };
      } catch (error) {
        await stop();
        throw error;
      }
    },
  };
}
