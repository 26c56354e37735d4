import { expect, test } from 'vitest';
import { classifyCall } from './tools.ts';

const patchText =
  '*** Begin Patch\r\n*** Update File: a b\r\n*** Move to: c\n*** Delete File:d\n*** End Patch';
const questions = [{ question: 'Which?', options: [{ label: 'A' }, { label: 'B' }] }, { question: 'Why?' }];

test.each([
  ['bash', { command: 'ls' }, { kind: 'shell', command: 'ls' }],
  ['write', { filePath: '../a' }, { kind: 'edit', paths: ['../a'] }],
  ['apply_patch', { patchText }, { kind: 'edit', paths: ['a b', 'c', 'd'] }],
  ['apply_patch', null, { kind: 'edit' }],
  ['grep', { pattern: 'x' }, { kind: 'read', paths: ['.'] }],
  ['webfetch', { url: 'https://example.com' }, { kind: 'network', url: 'https://example.com' }],
  ['question', { questions }, { kind: 'question', question: 'Which? (A / B)\nWhy?' }],
  ['question', { questions: [null] }, { kind: 'question', question: '' }],
])('a call of %s says what it touches (%#)', (name, input, traits) => {
  expect(classifyCall({ id: 'a', name, input })).toEqual(traits);
});
