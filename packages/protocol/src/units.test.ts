import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { assertSessionId, parseDuration, toNano, toUsd } from './units.ts';

it('loses no nano-dollar on the way to dollars and back, up to the largest cap', () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 1e15 }), (nano) => {
      expect(toNano(toUsd(nano))).toBe(nano);
    }),
    { seed: 1 },
  );
});

it('reads durations in any mix of units', () => {
  expect(['250ms', '1.5s', '20 m', '1h 30m', '2d'].map(parseDuration)).toEqual([
    250, 1500, 1.2e6, 5.4e6, 1.728e8,
  ]);
});

it.each(['', '20', '-1s', '1w', '1h30'])('refuses the duration %j', (text) => {
  expect(() => parseDuration(text)).toThrow('is not a duration');
});

it.each(['', '..', 'a/b', '-a', 'a\n', 'a'.repeat(129)])('refuses the session id %j by name', (id) => {
  expect(() => assertSessionId(id)).toThrow(JSON.stringify(id));
});
