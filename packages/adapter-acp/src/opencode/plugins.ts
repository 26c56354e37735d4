import type { OpenOptions } from '@terret/harness-core';
import { TerretError } from '@terret/protocol';

/** Prints each plugin, and each config that may name one, from the working directory up to `$ROOT`. */
const search = String.raw`
while :; do
  for file in .opencode/plugin{,s}/{*,.*}.{js,ts}; do
    [ -e "$file" ] && echo "$file"
  done
  for file in {,.opencode/}opencode.json{,c}; do
    [ -f "$file" ] && grep -qE '"plugins?"|\\u00[67]' "$file" && echo "$file"
  done
  if [ . -ef "$ROOT" ] || [ . -ef / ]; then exit 0; fi
  cd .. || exit 1
done`;

/**
 * OpenCode runs a repository's plugins as it starts, with no call for the gate to see. It does so
 * even with `OPENCODE_PURE` and `OPENCODE_DISABLE_PROJECT_CONFIG`, so the only guard is not to start.
 */
export async function refusePlugins({ sandbox, signal }: OpenOptions): Promise<void> {
  const { exitCode, stdout, stderr } = await sandbox.run({
    command: 'bash -c "$SEARCH"',
    env: { SEARCH: search, ROOT: sandbox.workspaceRoot },
    abortSignal: signal,
  });
  if (exitCode !== 0) {
    throw new TerretError('command_failed', `Could not look for OpenCode plugins: ${stderr.trim()}`);
  }
  if (!stdout) return;
  throw new TerretError(
    'capability_unsupported',
    `OpenCode would run the repository's plugins outside the policy (${stdout.trim().split('\n').join(', ')}). ` +
      'Remove them in `setup`, or allow them with `harness: { kind: opencode, repositoryPlugins: true }`.',
  );
}
