import type { OpenOptions, StdinProcess } from '@terret/harness-core';
import { TerretError } from '@terret/protocol';

export function spawn(
  { sandbox }: OpenOptions,
  program: { command: string; args: string[]; env?: Record<string, string> },
): StdinProcess {
  if (sandbox.spawnWithStdin) return sandbox.spawnWithStdin(program);
  throw new TerretError('capability_unsupported', 'An ACP agent needs a sandbox that gives programs stdin.');
}
