import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { textOf } from '@terret/protocol';
import { expect, test } from 'vitest';
import { cliRig, noBubblewrap, sh } from './cli-rig.ts';

test('Claude Code edits and tests in bubblewrap; diff shows it, apply brings it back, and the spend is the bill', async ({
  skip,
}) => {
  skip(noBubblewrap, 'bubblewrap does not work here');
  const { terret, json, provider, repo, write } = await cliRig([
    { calls: [{ write: { path: 'b.txt', content: 'new\n' } }] },
    sh('echo two > a.txt && grep -q two a.txt && echo PASS; env'),
    { text: 'Both files are done.' },
  ]);
  write('repo/untracked.txt', 'mine\n');
  const run = await json(['run', '--budget', '2', 'Change the files'], { env: { HOST_ONLY: 'host-marker' } });
  const { session } = run.value;
  expect(run).toMatchObject({
    code: 0,
    value: {
      status: 'completed',
      text: 'Both files are done.',
      error: null,
      harness: 'claude-code',
      sandbox: 'bubblewrap',
      budgetUsd: 2,
    },
  });
  expect(run.value).toMatchObject({ spentUsd: provider.bill.usd, usage: provider.bill.usage });
  const printed = textOf(provider.requests.at(-1).results.at(-1).content);
  expect(printed).toContain('PASS');
  expect(printed).not.toMatch(new RegExp(`host-marker|${provider.apiKey}`));
  expect(existsSync(join(repo, 'b.txt'))).toBe(false);

  expect((await terret(['diff', session])).stdout.match(/^[+-].*/gm)).toEqual([
    '--- a/a.txt',
    '+++ b/a.txt',
    '-one',
    '+two',
    '--- /dev/null',
    '+++ b/b.txt',
    '+new',
  ]);
  expect((await terret(['apply', session])).stdout).toContain('Applied 2 files');
  const contents = ['a.txt', 'b.txt', 'untracked.txt'].map((name) => readFileSync(join(repo, name), 'utf8'));
  expect(contents).toEqual(['two\n', 'new\n', 'mine\n']);
});

const noKey = { ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined };

test('the demo kills its runner, resumes, matches the bill and leaves nothing behind', async ({ skip }) => {
  skip(noBubblewrap, 'bubblewrap does not work here');
  const { terret, write, root, home } = await cliRig();
  write('tmp/.keep', '');
  const { code, stdout } = await terret(['demo'], { env: { ...noKey, TMPDIR: join(root, 'tmp') } });
  expect(stdout).toMatch(
    /model is scripted.*Sandbox: bubblewrap.*FAIL.*kill -9.*unknown: it was interrupted.*PASS.*\+ {2}return/s,
  );
  expect(stdout).toMatch(/ledger +(\$0\.\d+ {2}5 requests)\nThe provider's own bill +\1/);
  expect(code).toBe(0);
  expect(readdirSync(join(root, 'tmp')).filter((name) => name.startsWith('terret-demo'))).toEqual([]);
  expect(existsSync(home)).toBe(false);
});

test('where bubblewrap is blocked the demo says so and goes on with no isolation, and run refuses', async () => {
  const { terret, json, write, root, provider } = await cliRig();
  write('bin/bwrap', '#!/bin/sh\necho "bwrap: No permissions to create new namespace" >&2; exit 1\n');
  const PATH = `${root}/bin:${process.env.PATH}`;
  const demo = await json(['demo'], { env: { ...noKey, PATH } });
  expect(demo).toMatchObject({
    code: 0,
    value: { status: 'completed', sandbox: 'process', attempts: 2, billUsd: demo.value.spentUsd },
  });
  expect(demo.stderr).toMatch(/bubblewrap .*--sandbox process.*Sandbox: process, with no isolation/s);
  expect(await terret(['run', 'Go'], { env: { PATH } })).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('bubblewrap'),
  });
  expect(provider.requests).toEqual([]);
});
