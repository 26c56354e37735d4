import { expect, test } from 'vitest';
import { classifyCall } from './classify.ts';

test.each([
  ['bash', { command: 'git push' }, { kind: 'shell', command: 'git push' }],
  ['bash', { command: true }, { kind: 'shell', command: 'true' }],
  ['bash', null, { kind: 'shell' }],
  ['read', { file_path: './a/../b' }, { kind: 'read', paths: ['./a/../b'] }],
  ['write', { file_path: 7 }, { kind: 'edit', paths: ['7'] }],
  ['edit', 'text', { kind: 'edit' }],
  ['grep', { pattern: 'x' }, { kind: 'read', paths: ['.'] }],
  ['ls', { path: 'src' }, { kind: 'read', paths: ['src'] }],
  ['constructor', {}, { kind: 'other' }],
])('%s with %j is classified as Pi would run it', (name, input, traits) => {
  expect(classifyCall({ id: 'a', name, input })).toEqual(traits);
});
