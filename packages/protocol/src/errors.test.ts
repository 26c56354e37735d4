import { expect, it } from 'vitest';
import { ErrorInfo, TerretError } from './errors.ts';
import { findProblem } from './validate.ts';

it.each([
  ['not_authenticated', undefined, '', 'permanent_auth'],
  ['store_failed', undefined, '', 'transient'],
  ['budget_exhausted', 402, '', 'unknown'],
  ['provider_error', 401, '', 'permanent_auth'],
  ['provider_error', 402, '', 'quota_exhausted'],
  ['provider_error', 429, 'insufficient_quota', 'quota_exhausted'],
  ['provider_error', 429, 'slow down', 'transient'],
  ['provider_error', 400, 'prompt is too long', 'context_overflow'],
  ['provider_error', 400, 'bad field', 'unknown'],
  ['provider_error', 529, 'overloaded', 'transient'],
  ['provider_error', undefined, 'connection reset', 'transient'],
])('puts %s with status %s and %j under %s', (code, status, message, category) => {
  const info = JSON.parse(JSON.stringify(new TerretError(code, message, { status })));
  expect(info).toMatchObject({ code, category, retryable: category === 'transient' });
  expect(findProblem(ErrorInfo, info)).toBeUndefined();
});

it('recognises an error from another copy of the package, and no lookalike', async () => {
  const copy = await import('./errors.ts?copy');
  const error = new copy.TerretError('fenced', 'taken');
  expect(error).not.toBeInstanceOf(TerretError);
  expect([TerretError.is(error, 'fenced'), TerretError.is(error, 'held')]).toEqual([true, false]);
  expect(TerretError.from(error)).toBe(error);
  expect([null, 'fenced', error.toJSON()].some((other) => TerretError.is(other))).toBe(false);
});

it('wraps a foreign error and keeps it as the cause', () => {
  const cause = new Error('disk full');
  expect(TerretError.from(cause, 'store_failed')).toMatchObject({
    code: 'store_failed',
    message: 'disk full',
    cause,
  });
});
