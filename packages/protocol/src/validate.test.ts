import { expect, it } from 'vitest';
import { emptyHead, sealRecords } from './chain.ts';
import { LogRecord } from './records.ts';
import { findProblem } from './validate.ts';

it('explains a tagged union by the branch that the tag names', () => {
  const [record] = sealRecords([{ kind: 'release', data: { request: 1, calls: [7] } }], emptyHead, 1);
  expect(findProblem(LogRecord, record)).toEqual({ path: ['data', 'calls', '0'], message: 'must be text' });
});

it("explains a caller's own schema without mistaking its descriptions for rules", () => {
  const schema = {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    $defs: { city: { type: 'string', format: 'unheard-of', description: 'where to go' } },
    type: 'object',
    properties: { 'from/to': { $ref: '#/$defs/city' } },
    required: ['from/to'],
  };
  expect(findProblem(schema, { 'from/to': 'Oslo' })).toBeUndefined();
  expect(findProblem(schema, { 'from/to': 1 })).toEqual({ path: ['from/to'], message: 'must be text' });
  expect(findProblem(schema, {})).toEqual({ path: ['from/to'], message: 'is missing' });
});

it('keeps two schemas with the same $id apart', () => {
  expect(findProblem({ $id: 'answer', type: 'string' }, 'a')).toBeUndefined();
  expect(findProblem({ $id: 'answer', type: 'number' }, 'a')?.message).toBe('must be a number');
});
