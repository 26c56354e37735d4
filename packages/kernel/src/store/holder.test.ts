import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { currentHolder, isDeadHolder } from './holder.ts';

it('takes a pid that a later process has reused for dead', () => {
  expect(isDeadHolder(currentHolder())).toBe(false);
  expect(isDeadHolder({ ...currentHolder(), pid: process.ppid, started: 'long ago' })).toBe(true);
});

it('takes a zombie for dead, but never judges a process of another machine', async () => {
  // `sleep` replaces the shell, and so never collects the shell's child.
  const parent = spawn('sh', ['-c', 'sleep 600 & echo $!; exec sleep 600']);
  onTestFinished(() => void parent.kill('SIGKILL'));
  const pid = Number(String((await once(parent.stdout, 'data'))[0]));
  parent.kill('SIGSTOP');
  const holder = { ...currentHolder(), pid, started: '' };
  const deadAtFirst = isDeadHolder(holder);
  process.kill(pid, 'SIGKILL');
  expect(deadAtFirst).toBe(false);
  await expect.poll(() => isDeadHolder(holder)).toBe(true);
  expect(process.kill(pid, 0)).toBe(true);
  expect(isDeadHolder({ ...holder, machine: 'another' })).toBe(false);
});
