import { expect, test } from 'vitest';
import { codex } from './index.ts';

const classify = (name: string, input: unknown) => codex.classifyCall({ id: 'c', name, input });

test('a patch names every file that it adds, changes, moves to or deletes', () => {
  const patch = [
    '*** Begin Patch',
    '*** Add File: a b.txt',
    '+*** Delete File: only-content',
    '  *** Delete File: indented\u0085',
    '*** Update File: old.ts\r',
    '*** Move to: ../new.ts',
    '*** End Patch',
  ].join('\n');
  const traits = { kind: 'edit', paths: ['a b.txt', 'indented', 'old.ts', '../new.ts'] };
  expect(classify('apply_patch', patch)).toEqual(traits);
  expect(classify('apply_patch', { input: patch })).toEqual(traits);
});

test.each([
  ['exec_command', { cmd: 'ls', shell: '/bin/bash' }, { kind: 'shell', command: 'ls' }],
  ['exec_command', { cmd: 'ls', shell: 'pwsh' }, { kind: 'shell' }],
  ['write_stdin', { session_id: 1, chars: 'git push\n' }, { kind: 'shell', command: 'git push\n' }],
  ['write_stdin', { session_id: 1, chars: '' }, { kind: 'read', paths: [] }],
  ['view_image', { path: 'a.png' }, { kind: 'read', paths: ['a.png'] }],
  [
    'message_user.request_user_input',
    { questions: [{ question: 'Which?', options: [{ label: 'A' }, { label: 'B' }] }, { question: 'Why?' }] },
    { kind: 'question', question: 'Which? (A / B)\nWhy?' },
  ],
  ['mcp__shell.exec_command', { cmd: 'ls' }, { kind: 'other' }],
])('%s %j is %j', (name, input, traits) => {
  expect(classify(name, input)).toStrictEqual(traits);
});

test.each([null, 7, { cmd: ['ls'], input: 1, questions: [null] }])(
  '%j keeps its kind and claims nothing',
  (input) => {
    expect(
      ['exec_command', 'apply_patch', 'message_user.request_user_input'].map((name) => classify(name, input)),
    ).toEqual([{ kind: 'shell' }, { kind: 'edit' }, { kind: 'question', question: '' }]);
  },
);

test.each([
  [
    { 'x-codex-turn-metadata': '{"request_kind":"compaction"}', 'x-openai-subagent': 'collab_spawn' },
    'subagent',
  ],
  [{ 'x-codex-turn-metadata': '{"request_kind":"prewarm"}' }, 'auxiliary'],
  [{ 'x-codex-turn-metadata': '{' }, 'auxiliary'],
])('a request with %j is %s', (headers, thread) => {
  expect(codex.classifyRequest?.({ headers, system: '', toolNames: [] })).toBe(thread);
});

test('the bundled binary is ready at its pinned version, and a wrong path is missing', async () => {
  expect(await codex.probe({ maxRetries: 0 })).toEqual({ status: 'ready', version: '0.177.3' });
  expect(await codex.probe({ maxRetries: 0, executable: '/absent/codex' })).toMatchObject({
    status: 'missing',
  });
});
