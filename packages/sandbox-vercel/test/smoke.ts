import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempDisposable, readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Sandbox } from '@terret/harness-core';

/** One launch from end to end, for the stand-in and the real service alike. */
export async function smokeTest(sandbox: Sandbox): Promise<string> {
  await using workspace = await mkdtempDisposable(join(tmpdir(), 'terret-smoke-'));
  await using scratch = await mkdtempDisposable(join(tmpdir(), 'terret-smoke-'));
  const modelSocket = join(scratch.path, 'model.sock');
  await using model = createServer((_request, response) => response.end('model'));
  await once(model.listen(modelSocket), 'listening');
  await writeFile(join(workspace.path, 'file'), 'host ');
  const session = await sandbox.open({
    ...{ config: {}, sessionKey: randomUUID(), workspace: workspace.path, scratch: scratch.path },
    ...{ subdirectory: '', dependencies: [], readOnly: [], env: { WORD: 'variable ' }, modelSocket },
    ...{ timeoutMs: 120_000, signal: AbortSignal.timeout(120_000) },
  });
  try {
    const command = `printf %s "$WORD" >> file; curl -sS ${session.modelPort?.url} >> file`;
    assert.deepEqual(await session.run({ command }), { exitCode: 0, stdout: '', stderr: '' });
    await session.collect?.();
    assert.equal(await readFile(join(workspace.path, 'file'), 'utf8'), 'host variable model');
  } finally {
    await session.stop();
  }
  return 'The workspace, the variables, the tunnel and the changes all work.';
}
