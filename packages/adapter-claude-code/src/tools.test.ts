import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { claudeCode } from './index.ts';

test.each([
  ['Bash', { command: 'git push' }, { kind: 'shell', command: 'git push' }],
  ['Bash', null, { kind: 'shell' }],
  ['Read', { file_path: ' /w/.env\n' }, { kind: 'read', paths: ['/w/.env'] }],
  ['Write', { file_path: ['a'] }, { kind: 'edit' }],
  ['NotebookEdit', { notebook_path: 'a.ipynb' }, { kind: 'edit', paths: ['a.ipynb'] }],
  ['Grep', { pattern: 'key', glob: '.env' }, { kind: 'read', paths: ['.', './.env'] }],
  ['Glob', { pattern: '/etc/*', path: 'src' }, { kind: 'read', paths: ['src', '/etc/*'] }],
  ['WebFetch', { url: 'https://example.com' }, { kind: 'network', url: 'https://example.com' }],
  [
    'AskUserQuestion',
    { questions: [{ question: 'Which?', options: [{ label: 'A' }, null, { label: 'B' }] }] },
    { kind: 'question', question: 'Which? (A / B)' },
  ],
  ['AskUserQuestion', 'text', { kind: 'question', question: '' }],
  ['constructor', {}, { kind: 'other' }],
])('%s %j is %j', (name, input, traits) => {
  expect(claudeCode.classifyCall({ id: 'c', name, input })).toStrictEqual(traits);
});

test.each([
  [{ 'x-claude-code-request-class': 'compaction', 'x-claude-code-agent-id': 'a1' }, 'subagent'],
  [{ 'x-claude-code-request-class': 'something-new' }, 'auxiliary'],
])('a request with %j is %s', (headers, thread) => {
  expect(claudeCode.classifyRequest?.({ headers, system: '', toolNames: [] })).toBe(thread);
});

test('importing and probing load no SDK, start no process and change no variable', () => {
  const program = `
    import { registerHooks } from 'node:module';
    const loaded = [];
    registerHooks({ load: (url, context, next) => (loaded.push(url), next(url, context)) });
    const { claudeCode } = await import(${JSON.stringify(new URL('./index.ts', import.meta.url))});
    const probe = await claudeCode.probe({ maxRetries: 0 });
    console.log(JSON.stringify({ probe, env: process.env, sdks: loaded.filter((url) => /-sdk\\//.test(url)) }));`;
  const flags = ['--conditions=terret-source', '--permission', '--allow-fs-read=*', '--input-type=module'];
  const output = execFileSync(process.execPath, [...flags, '-e', program], { env: {}, encoding: 'utf8' });
  const { probe, env, sdks } = JSON.parse(output);
  expect(probe).toEqual({ status: 'ready', version: '2.1.358' });
  expect([Object.keys(env).filter((name) => !name.startsWith('__CF')), sdks]).toEqual([[], []]);
});
