import fs from 'node:fs';
import { expect, test } from 'vitest';
import { machine } from '../test/fixture.ts';
import { Cache } from './cache.ts';

test('pruning removes only what has gone unused, and a torn note is no note', async () => {
  const cache = new Cache(machine().cache);
  for (const key of ['stale', 'used', 'torn']) cache.writeNote(key, key);
  for (const key of ['stale', 'used']) fs.utimesSync(cache.path('notes', key), 0, 0);
  fs.truncateSync(cache.path('notes', 'torn'), 2);
  cache.readNote('used');
  await cache.prune();
  expect(['stale', 'used', 'torn'].map((key) => cache.readNote(key))).toEqual([undefined, 'used', undefined]);
});
