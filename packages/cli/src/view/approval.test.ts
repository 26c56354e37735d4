import { expect, test } from 'vitest';
import { showApproval } from './approval.ts';

test('an edit is shown as a diff, with every other field of its input', () => {
  const input = {
    file_path: 'a.txt',
    edits: [{ old_string: 'one\ntwo', new_string: 'three' }],
    replace_all: true,
  };
  expect(showApproval({ id: 's:1', tool: 'Edit', traits: { kind: 'edit' }, input }).split('\n')).toEqual([
    'Edit needs approval (s:1)',
    '    file_path: a.txt',
    '    - one',
    '    - two',
    '    + three',
    '    replace_all: true',
  ]);
});
