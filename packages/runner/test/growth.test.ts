import { statSync } from 'node:fs';
import { join } from 'node:path';
import { sqliteStore } from '@terret/kernel';
import { expect, test } from 'vitest';
import { done, resultTexts, rig, sh, tempDir } from './rig.ts';

test('a step with a 4 KB result adds at most 24 KB to the store, however long the history', async () => {
  const path = join(tempDir(), 'terret.db');
  const steps = 15;
  const step = sh('echo x >> notes.txt; head -c 3072 /dev/urandom | base64');
  const turn = [...Array.from({ length: steps }, () => step), done];
  const world = await rig([...turn, ...turn]);
  const sizes = [];
  for (const prompt of ['first', 'second']) {
    {
      // Closing the store folds its write-ahead log into the file.
      await using store = sqliteStore(path);
      await using runner = world.another({ store });
      const session = await runner.open('s', { repo: world.repo });
      expect(await session.send(prompt).result).toMatchObject({ status: 'completed' });
    }
    sizes.push(statSync(path).size);
  }
  expect(resultTexts(world.last()).filter((text) => text.length >= 4096)).toHaveLength(2 * steps);
  const [first = 0, second = 0] = sizes;
  expect((second - first) / steps).toBeLessThanOrEqual(24 * 1024);
});
