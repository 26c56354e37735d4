import { extname } from 'node:path';
import type { HarnessV1NetworkSandboxSession } from '@ai-sdk/harness';
import { TerretError } from '@terret/protocol';

/** A vendor's running sandbox. */
export type Vm = HarnessV1NetworkSandboxSession;

/** Folders in the VM. They are the same in every attempt, since a harness puts them in its prompt. */
export interface Layout {
  workspace: string;
  home: string;
  /** Terret's own scripts and listings. */
  state: string;
}

export function layoutOf({ defaultWorkingDirectory: root }: Vm): Layout {
  return { workspace: `${root}/workspace`, home: `${root}/home`, state: `${root}/.terret` };
}

/** A script of the `guest` folder, as source or as built. */
export function guestScript(name: 'tunnel' | 'changes'): string {
  return `guest/${name}${extname(import.meta.filename) === '.ts' ? '.mts' : '.mjs'}`;
}

/** Runs one of Terret's own commands, and returns its output. With no signal, it gets a minute. */
export async function must(vm: Vm, purpose: string, options: Parameters<Vm['run']>[0]): Promise<string> {
  const { exitCode, stdout, stderr } = await vm.run({ abortSignal: AbortSignal.timeout(60_000), ...options });
  if (exitCode === 0) return stdout;
  throw new TerretError('command_failed', `The sandbox could not ${purpose}: ${stderr.trim().slice(-1000)}`);
}

/** Each of the agent's commands has its own value of this variable, which its descendants inherit. */
export const commandVariable = 'TERRET_COMMAND';

/** A shell command that kills one command's processes or, with no id, all of the agent's. */
export function killScript(id = ''): string {
  const find = `grep -lsz '^${commandVariable}=${id}' /proc/[0-9]*/environ | cut -d/ -f3`;
  return `for _ in {1..100}; do found=$(${find}); [ -n "$found" ] || break; kill -9 $found; done; :`;
}
