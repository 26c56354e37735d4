import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { supervise } from './supervise.ts';

function start(script: string) {
  const child = spawn('/bin/sh', ['-c', script]);
  const exited = once(child, 'close').then(([code]) => code ?? 137);
  const { stdin, stdout, stderr } = child;
  const harness = supervise('Tool', { stdin, stdout, stderr, exited, kill: () => child.kill('SIGKILL') });
  onTestFinished(harness.close);
  return { harness, exited };
}
const never = () => new Promise<void>(() => {});
const { signal } = new AbortController();

test('a death rejects waiting and later work with what the process last said', async () => {
  const { harness } = start('echo "out of memory" >&2; exit 7');
  const crash = { code: 'harness_crashed', message: 'Tool exited with code 7: out of memory' };
  await expect(harness.guard(signal, never)).rejects.toMatchObject(crash);
  await expect(harness.guard(signal, async () => 1)).rejects.toMatchObject(crash);
});

test('a signal ends the process, but only while its work runs', async () => {
  const { harness, exited } = start('exec cat');
  const [earlier, current] = [new AbortController(), new AbortController()];
  await harness.guard(earlier.signal, async () => {});
  earlier.abort();
  expect(await harness.guard(signal, async () => 'alive')).toBe('alive');
  const work = harness.guard(current.signal, never);
  current.abort();
  await expect(work).rejects.toMatchObject({ code: 'aborted' });
  expect(await exited).toBe(137);
});
