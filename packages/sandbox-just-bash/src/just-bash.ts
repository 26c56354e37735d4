import { posix, resolve } from 'node:path';
import { createJustBashSandbox } from '@ai-sdk/sandbox-just-bash';
import type { Sandbox, SandboxSession, SandboxSpec } from '@terret/harness-core';
import { TerretError } from '@terret/protocol';
import { z } from 'zod';
import { VirtualFs } from './file-system.ts';
import { mirror, workspaceRoot } from './mirror.ts';

type Tools = ReturnType<SandboxSession['restricted']>;
type CommandOptions = Parameters<Tools['run']>[0];

const homeDirectory = '/home/agent';

async function open(spec: SandboxSpec): Promise<SandboxSession> {
  if (spec.egress) {
    const message = 'just-bash has no network to open. Use bubblewrap, or remove `network`.';
    throw new TerretError('capability_unsupported', message);
  }
  const fs = new VirtualFs();
  const cwd = posix.join(workspaceRoot, spec.subdirectory);
  const save = await mirror(fs, resolve(spec.workspace));
  for (const directory of [homeDirectory, '/tmp']) await fs.mkdir(directory, { recursive: true });
  const shell = await createJustBashSandbox({ fs, cwd }).createSession({ abortSignal: spec.signal });

  const stopping = new AbortController();
  const command = ({
    env,
    abortSignal,
    workingDirectory = '.',
    ...options
  }: CommandOptions): CommandOptions => ({
    ...options,
    workingDirectory: posix.resolve(cwd, workingDirectory),
    env: { HOME: homeDirectory, ...spec.env, ...env },
    abortSignal: AbortSignal.any(abortSignal ? [abortSignal, stopping.signal] : [stopping.signal]),
  });
  const tools: Tools = {
    description: `An emulated bash with the common text tools, in ${cwd}. It has no network, git, compilers or interpreters.`,
    run: (options) => shell.run(command(options)),
    spawn: (options) => shell.spawn(command(options)),
    readFile: shell.readFile.bind(shell),
    readBinaryFile: shell.readBinaryFile.bind(shell),
    readTextFile: shell.readTextFile.bind(shell),
    writeFile: shell.writeFile.bind(shell),
    writeBinaryFile: shell.writeBinaryFile.bind(shell),
    writeTextFile: shell.writeTextFile.bind(shell),
  };

  // Saves take turns, and the one that `stop` makes is the last.
  let saving = Promise.resolve();
  function collect(): Promise<void> {
    if (!stopping.signal.aborted) saving = saving.then(save, save);
    return saving;
  }
  function stop(): Promise<void> {
    const last = collect();
    stopping.abort(new TerretError('session_closed', 'The sandbox is stopped. Open a new one.'));
    return last;
  }
  return {
    ...tools,
    id: shell.id,
    defaultWorkingDirectory: cwd,
    workspaceRoot,
    homeDirectory,
    ports: [],
    getPortEndpoint: shell.getPortEndpoint,
    getPortUrl: shell.getPortUrl,
    restricted: () => tools,
    collect,
    stop,
    destroy: stop,
  };
}

/** An emulated shell on a copy of the workspace in memory. It cannot run real programs. */
export function justBash(): Sandbox<Record<string, never>> {
  return {
    specificationVersion: 'harness-sandbox-v1',
    providerId: 'just-bash',
    capabilities: {
      isolation: 'virtual',
      stdin: false,
      processes: false,
      remote: false,
      networkPolicy: false,
      secrets: true,
    },
    configSchema: z.strictObject({}),
    probe: async () => ({ status: 'ready' }),
    open,
    createSession: (options) => createJustBashSandbox({ fs: new VirtualFs() }).createSession(options),
  };
}
