import { execFile } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { shellQuote } from '@ai-sdk/harness/utils';
import { TerretError } from '@terret/protocol';
import { applyChanges } from './extract.ts';
import { guestScript, layoutOf, must, type Vm } from './vm.ts';

const maxArchiveBytes = 2 ** 30;
const collectTimeoutMs = 5 * 60_000;

/** Packs with the system's `tar`, which stores a link as a link. */
async function pack(members: string[], signal: AbortSignal): Promise<Buffer> {
  const { stdout } = await promisify(execFile)('tar', ['-czf', '-', ...members], {
    encoding: 'buffer',
    maxBuffer: maxArchiveBytes,
    // The second keeps macOS from adding `._` files.
    env: { PATH: '/usr/bin:/bin:/run/current-system/sw/bin', COPYFILE_DISABLE: '1' },
    signal,
  }).catch((cause: Error) => {
    signal.throwIfAborted();
    const message = `Could not pack the workspace, which must compress to under 1 GiB: ${cause.message}`;
    throw new TerretError('command_failed', message, { cause });
  });
  return stdout;
}

/** Sends the workspace and the guest's scripts, and returns the function that brings changes back. */
export async function upload(
  vm: Vm,
  workspace: string,
  abortSignal: AbortSignal,
): Promise<() => Promise<void>> {
  const inside = layoutOf(vm);
  const root = realpathSync(workspace);
  const ws = dirname(fileURLToPath(import.meta.resolve('ws/package.json')));
  const archives = {
    workspace: ['-C', root, '.'],
    guest: ['-C', import.meta.dirname, 'guest', '-C', dirname(ws), 'ws'],
  };
  const sending = Object.entries(archives).map(async ([name, members]) => {
    const content = await pack(members, abortSignal);
    await vm.writeBinaryFile({ path: `${inside.state}/${name}.tgz`, content, abortSignal });
  });
  await Promise.all(sending);

  const [there, home] = [shellQuote(inside.workspace), shellQuote(inside.home)];
  const changes = (from: number | 'none', to: number): string =>
    `node ${guestScript('changes')} ${there} ${from} ${to}`;
  const steps = [
    `rm -rf ${there} guest node_modules`,
    `mkdir -p ${there} ${home} node_modules commands`,
    `tar -xzf workspace.tgz --no-same-owner -C ${there}`,
    'tar -xzf guest.tgz --no-same-owner',
    'mv ws node_modules',
    'rm workspace.tgz guest.tgz',
    changes('none', 0),
  ];
  await must(vm, 'unpack the workspace', {
    command: steps.join(' && '),
    workingDirectory: inside.state,
    abortSignal,
  });

  let received = 0;
  async function collect(): Promise<void> {
    const next = received + 1;
    const abortSignal = AbortSignal.timeout(collectTimeoutMs);
    const options = { command: changes(received, next), workingDirectory: inside.state, abortSignal };
    const size = Number(await must(vm, 'pack its changes', options));
    if (size > maxArchiveBytes) {
      throw new TerretError(
        'command_failed',
        "One step's changes are over 1 GiB compressed. Write large files to /tmp.",
      );
    }
    if (size !== 0) {
      const archive = await vm.readBinaryFile({ path: `${inside.state}/${next}.tgz`, abortSignal });
      if (!archive) throw new TerretError('command_failed', "The archive of the sandbox's changes is gone.");
      await applyChanges(root, archive);
    }
    received = next;
  }
  // One at a time. A failure goes to its own caller, and the next call fetches those changes again.
  let last = Promise.resolve();
  return () => (last = last.then(collect, collect));
}
