import { expect, test } from 'vitest';
import { interleave } from './measure.ts';
import { judge, tableRow } from './report.ts';

test('a figure is judged by the ratio of medians, and a miss is shown as one', () => {
  const figure = { work: 'w', unit: 'ms' as const, samples: [30, 9000, 10, 20] };
  const against = { name: 'peer', samples: [10, 1, 11] };
  expect(tableRow(judge({ ...figure, against, limit: 2 }))).toBe(
    '| w | 25 ms | peer: 10 ms | 2.50 | 2 | **missed** |',
  );
  expect(judge({ ...figure, limit: 25 }).met).toBe(true);
  expect(judge(figure).met).toBeUndefined();
});

test('contenders take turns to go first, and the first round is dropped', async () => {
  let clock = 0;
  const tick = async () => clock++;
  expect(await interleave(2, { a: tick, b: tick })).toEqual({ a: [3, 4], b: [2, 5] });
});
