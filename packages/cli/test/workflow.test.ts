// Runs the shell steps of the documented GitHub Actions workflow, as two attempts of one run would.
import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { join as quote } from 'shlex';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { cliRig, cliRoot, lacks, mockAdapter, sh } from './cli-rig.ts';

const { steps } = parse(readFileSync(join(cliRoot, '../../docs/workflows/terret.yml'), 'utf8')).jobs.agent;

test('no step of the workflow has an expression in its script', () => {
  expect(steps.filter(({ run }) => run?.includes('${{'))).toEqual([]);
});

test('the workflow pushes one branch and pays once over two attempts, and text stays text', async ({
  skip,
}) => {
  skip(lacks('jq'), 'jq is not installed');
  const { root, repo, home, provider, write, git } = await cliRig([
    sh('echo two >> a.txt'),
    { text: '</pre><img src=x> $(touch escaped)' },
  ]);
  const terret = [process.execPath, '--conditions=terret-source', join(cliRoot, 'src/bin.ts')];
  write('bin/terret', `#!/bin/sh\nexec ${quote(terret)} "$@"\n`);
  write('repo/.github/terret.yml', JSON.stringify({ harness: mockAdapter, sandbox: 'process' }));
  git('add', '.');
  git('commit', '-qm', 'contract');
  git('init', '-q', '--bare', join(root, 'origin'));
  git('remote', 'add', 'origin', join(root, 'origin'));
  const prompt = '--help "$(touch escaped)" `touch escaped`';
  const env = {
    PATH: join(root, 'bin') + delimiter + process.env.PATH,
    HOME: root,
    RUNNER_TEMP: root,
    GITHUB_STEP_SUMMARY: join(root, 'summary.md'),
    TERRET_HOME: home,
    SESSION: 'run-1',
    PROMPT: prompt,
    ANTHROPIC_BASE_URL: provider.url,
    ANTHROPIC_API_KEY: provider.apiKey,
  };

  for (const _attempt of [1, 2]) {
    for (const step of steps.filter(({ id }) => id)) {
      const options = { cwd: repo, env: { ...step.env, ...env } };
      await promisify(execFile)('bash', ['-eo', 'pipefail', '-c', step.run], options);
    }
    // The next attempt has a fresh checkout.
    git('branch', '-D', 'terret/run-1');
  }

  expect(git('-C', join(root, 'origin'), 'show', 'terret/run-1:a.txt')).toBe('one\ntwo\n');
  expect(provider.requests).toHaveLength(2);
  expect(JSON.stringify(provider.requests[0].messages)).toContain(JSON.stringify(prompt).slice(1, -1));
  expect(existsSync(join(repo, 'escaped'))).toBe(false);
  const summary = readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8');
  expect(summary).toContain('## Agent: completed');
  expect(summary).toContain('<pre>&lt;/pre&gt;&lt;img src=x&gt; $(touch escaped)</pre>');
});
