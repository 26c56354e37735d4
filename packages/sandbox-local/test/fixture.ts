import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Sandbox, SandboxSession, SandboxSpec } from '@terret/harness-core';
import { onTestFinished } from 'vitest';

/** Writes files beneath `root`. One that starts with `#!` is executable. */
export function plant(root: string, files: Record<string, string>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
    if (content.startsWith('#!')) chmodSync(join(root, name), 0o755);
  }
}

/** A spec on new temporary folders, and a way to open sandboxes on it. The test's end removes all. */
export function fixture() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'terret-test-')));
  const spec: SandboxSpec = {
    config: {},
    sessionKey: root,
    workspace: join(root, 'workspace'),
    subdirectory: '',
    scratch: join(root, 'scratch'),
    dependencies: [],
    readOnly: [],
    env: {},
    timeoutMs: 60_000,
    signal: new AbortController().signal,
  };
  for (const directory of [spec.workspace, spec.scratch]) mkdirSync(directory);
  const sessions: SandboxSession[] = [];
  onTestFinished(async () => {
    await Promise.all(sessions.map((session) => session.stop()));
    rmSync(root, { recursive: true, force: true });
  });
  async function open(sandbox: Sandbox, overrides: Partial<SandboxSpec> = {}) {
    const session = await sandbox.open({ ...spec, ...overrides });
    sessions.push(session);
    async function sh(command: string): Promise<string> {
      const { stdout, stderr } = await session.run({ command });
      return (stdout + stderr).trim();
    }
    return { session, sh };
  }
  return { root, spec, open };
}

/** How many live processes have `text` in their command line. */
export function countProcesses(text: string): number {
  const matches = (pid: string): boolean => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(text);
    } catch {
      return false; // It has ended since it was listed.
    }
  };
  return readdirSync('/proc').filter((name) => /^\d+$/.test(name) && matches(name)).length;
}
