import { expect, test } from 'vitest';
import { Schedule } from './schedule.ts';

/** Plays jobs that each pass the same 120 boundaries, and lists the kills. */
function play(schedule: Schedule) {
  const kills = [];
  while (schedule.nextJob()) {
    for (let place = 0; place < 120; place++) {
      const kill = schedule.reach(`boundary ${place}`, false);
      if (!kill) continue;
      schedule.count(`boundary ${place}`, kill);
      kills.push([place, kill.afterMs]);
    }
  }
  return kills;
}

test('a sample has as many kills as were asked for, and its seed decides them', () => {
  const sample = (seed) => play(new Schedule(seed, 30, false));
  expect(sample('a')).toHaveLength(30);
  expect(sample('a')).toEqual(sample('a'));
  expect(sample('a')).not.toEqual(sample('b'));
});

test('a full run kills at every boundary once, and at random instants for the rest', () => {
  const schedule = new Schedule('a', 200, true);
  expect(play(schedule).length).toBeGreaterThanOrEqual(200);
  expect(schedule.missed).toEqual([]);
  expect(schedule.kills - schedule.instants).toBe(120);
});
