import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { createBinaryProbe } from './probe.ts';

const directory = mkdtempSync(join(tmpdir(), 'terret-probe-'));
afterAll(() => rmSync(directory, { recursive: true }));

let count = 0;
function program(body: string, interpreter = '/bin/sh', mode = 0o755) {
  const command = join(directory, `tool ${count++}`);
  writeFileSync(command, `#!${interpreter}\n${body}\n`, { mode });
  return { name: 'Tool', command, install: 'Install it.', supported: '>=2.1.0', timeoutMs: 60_000 };
}

test.each([
  ['echo "2.1.197 (Claude Code)"', '2.1.197'],
  ['echo "codex-cli 2.177.3-alpha.2"', '2.177.3-alpha.2'],
  ['echo "tool/v2.10.0 linux-x64 node/20.1.0"', '2.10.0'],
  ['printf "\\033[1m2.2.0\\033[0m\\r\\n"', '2.2.0'],
  ['echo "Node 1.0.0 is old" >&2; echo "on 127.0.0.1: 2.3.4"', '2.3.4'],
  ['echo 3.0.0 >&2', '3.0.0'],
])('the version is read from `%s`', async (body, version) => {
  expect(await createBinaryProbe()(program(body))).toEqual({ status: 'ready', version });
});

test('a program that is not there is missing, with the step that installs it', async () => {
  for (const command of [join(directory, 'absent'), 'terret-absent-program']) {
    const probe = await createBinaryProbe()({ ...program(''), command });
    expect(probe).toMatchObject({ status: 'missing', fix: 'Install it.' });
  }
});

test.each([
  ['fails', program('echo "no libfoo" >&2; exit 3'), /failed with 3.*no libfoo/],
  ['hangs', { ...program('trap "" TERM; exec sleep 600'), timeoutMs: 50 }, /did not answer in time/],
  ['prints no version', program('echo hello'), /no version.*hello/],
  ['is not executable', program('echo 2.1.0', '/bin/sh', 0o644), /EACCES/],
  ['has lost its interpreter', program('', join(directory, 'absent')), /ENOENT/],
])('a program that %s is broken, not missing', async (_, spec, message) => {
  expect(await createBinaryProbe()(spec)).toMatchObject({
    status: 'broken',
    message: expect.stringMatching(message),
  });
});

test('an old version is unsupported, and is named', async () => {
  expect(await createBinaryProbe()(program('echo 2.0.99'))).toMatchObject({
    status: 'unsupported',
    version: '2.0.99',
  });
});

test('two configs of one binary, and two binaries, share no status', async () => {
  const probe = createBinaryProbe();
  const auth = { args: ['whoami'], fix: 'Sign in.' };
  const spec = { ...program('[ "$1" = --version ] && echo 2.1.0 || [ -n "$ACCOUNT" ]'), auth };
  expect(await probe({ ...spec, env: {} })).toMatchObject({ status: 'unauthenticated', fix: 'Sign in.' });
  expect(await probe({ ...spec, env: { ACCOUNT: 'a' } })).toEqual({ status: 'ready', version: '2.1.0' });
  expect(await probe(program('echo 2.9.0'))).toEqual({ status: 'ready', version: '2.9.0' });
});

test('an answer is kept until it expires, and by no other probe', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const spec = program('printf x >> "$0.runs"; echo 2.1.0');
  const runs = () => readFileSync(`${spec.command}.runs`, 'utf8').length;
  const probe = createBinaryProbe({ ttlMs: 1000 });
  await Promise.all([probe(spec), probe(spec)]);
  vi.advanceTimersByTime(999);
  await probe(spec);
  expect(runs()).toBe(1);
  vi.advanceTimersByTime(1);
  await probe(spec);
  expect(runs()).toBe(2);
  await createBinaryProbe()(spec);
  expect(runs()).toBe(3);
});
