import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import type { HarnessV1SandboxProvider, HarnessV1NetworkSandboxSession as Session } from '@ai-sdk/harness';

/** The fastest sandbox that `HarnessAgent` could have: none. Its commands and files are the host's. */
export function hostSandbox(
  cwd: string,
  env: Record<string, string>,
  relocate = (command: string): string => command,
): HarnessV1SandboxProvider {
  const groups = new Set<number>();
  const start: Session['spawn'] = async (options) => {
    const child = spawn('/bin/bash', ['-c', relocate(options.command)], {
      cwd: resolve(cwd, options.workingDirectory ?? '.'),
      env: { ...process.env, ...env, ...options.env },
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    });
    const pid = child.pid as number;
    groups.add(pid);
    const exit = once(child, 'exit').finally(() => groups.delete(pid));
    return {
      stdout: ReadableStream.from(child.stdout),
      stderr: ReadableStream.from(child.stderr),
      wait: async () => ({ exitCode: (await exit)[0] ?? 137 }),
      kill: async () => void (groups.has(pid) && process.kill(-pid, 'SIGKILL')),
    };
  };
  const read = ({ path }: { path: string }): Promise<Buffer | null> =>
    readFile(resolve(cwd, path)).catch((error) => (error.code === 'ENOENT' ? null : Promise.reject(error)));
  async function write({ path, content }: { path: string; content: Parameters<typeof writeFile>[1] }) {
    await mkdir(dirname(resolve(cwd, path)), { recursive: true });
    await writeFile(resolve(cwd, path), content);
  }
  async function stop(): Promise<void> {
    for (const pid of groups) process.kill(-pid, 'SIGKILL');
  }
  const url = async ({ port }: { port: number }): Promise<string> => `ws://127.0.0.1:${port}`;
  const session: Session = {
    id: 'host',
    description: 'The host.',
    defaultWorkingDirectory: cwd,
    ports: [0],
    getPortUrl: url,
    getPortEndpoint: async (port) => ({ url: await url(port) }),
    spawn: start,
    async run(options) {
      const child = await start(options);
      const [stdout, stderr, exit] = await Promise.all([
        text(child.stdout),
        text(child.stderr),
        child.wait(),
      ]);
      return { stdout, stderr, ...exit };
    },
    readBinaryFile: read,
    readFile: (file) => read(file).then((bytes) => bytes && ReadableStream.from([bytes])),
    readTextFile: async (file) => (await read(file))?.toString() ?? null,
    writeFile: write,
    writeBinaryFile: write,
    writeTextFile: write,
    restricted: () => session,
    stop,
    destroy: stop,
  };
  return {
    specificationVersion: 'harness-sandbox-v1',
    providerId: 'host',
    createSession: async () => session,
  };
}
