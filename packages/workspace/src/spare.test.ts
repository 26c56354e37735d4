import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contents, machine, write } from '../test/fixture.ts';
import { largeTree } from './limits.ts';

test('the next session takes an untouched spare of a large tree, brought up to date', async () => {
  const names = Array.from({ length: largeTree + 2 }, (_, n) => [`d${n % 20}/f${n}`, 'same']);
  const { repo, cache, start, user } = machine(Object.fromEntries(names));
  const first = await start();
  first.agent(
    'echo spoiled >> d0/f0; chmod +w .git/objects/pack/*; for f in .git/objects/pack/*; do : > $f; done',
  );
  const spares = () => fs.readdirSync(join(cache, 'spares')).map((name) => join(cache, 'spares', name));
  await expect.poll(spares).toHaveLength(1);
  const inode = fs.statSync(spares()[0]).ino;
  user(repo, 'git rm -q d1/f1; echo new > d2/f2; git commit -qam second');
  write(repo, { 'd3/f3': 'dirty' });

  const second = await start();
  expect(fs.statSync(second.root).ino).toBe(inode);
  expect(contents(second.root)).toEqual(contents(repo));
  expect(second.agent('git fsck; git status -s; find . -type f -links +1')).toBe(' M d3/f3');
  for (const { workspace, root } of [first, second]) {
    await workspace[Symbol.asyncDispose]();
    expect(fs.existsSync(root)).toBe(false);
  }
  await expect.poll(() => fs.readdirSync(join(cache, 'scratch'))).toEqual([]);
});

test.for([
  'echo x > extra',
  'echo x > d3/ignored.log',
  'mkdir .git/hooks',
  'echo x > .git/index',
  'echo SAME > d0/f0',
])('nothing reaches a session from a spare in which someone ran %j', async (command) => {
  const names = Array.from({ length: largeTree }, (_, n) => [`d${n % 20}/f${n}`, 'same']);
  const { repo, cache, start, user } = machine({ ...Object.fromEntries(names), '.gitignore': '*.log' });
  await start();
  await expect.poll(() => fs.readdirSync(join(cache, 'spares'))).toHaveLength(1);
  user(join(cache, 'spares'), `cd *; ${command}`);
  const { root, agent } = await start();
  expect(contents(root)).toEqual(contents(repo));
  expect(agent('git status -s --ignored; find .git -name hooks')).toBe('');
});
