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

test('damage to any file of the cache changes no capture, workspace or diff', {
  timeout: 120_000,
}, async () => {
  const { repo, cache, workspaces, start, open, user } = machine({ 'a.txt': 'a\n'.repeat(100), 'b/c': 'c' });
  user(repo, 'echo more >> b/c; git commit -qam second');
  const { base, chain, agent, checkpoint } = await start();
  agent('echo changed >> a.txt');
  await checkpoint();
  const { patch } = await workspaces.diff({ chain });
  const checks = [
    async () => expect((await workspaces.capture({ repo })).snapshot).toEqual(base.snapshot),
    async () => expect((await open(chain)).agent('git fsck 2>&1; git status -s')).toBe(' M a.txt'),
    async () => expect((await workspaces.diff({ chain })).patch).toEqual(patch),
  ];
  const flip = (path: string) => {
    const bytes = fs.readFileSync(path);
    bytes[bytes.length >> 1] ^= 1;
    fs.rmSync(path);
    fs.writeFileSync(path, bytes);
  };
  const paths = fs.globSync(`${cache}/{history,notes}/**`).filter((path) => fs.statSync(path).isFile());
  expect(paths.filter((path) => /\.pack$|\.idx$|listing$|notes/.test(path)).length).toBeGreaterThan(3);
  for (const check of checks) {
    user(cache, 'find . -type d -empty -delete');
    await check();
  }
  for (const path of paths) {
    for (const [index, check] of checks.entries()) {
      for (const damage of [flip, index % 2 ? fs.rmSync : fs.truncateSync]) {
        if (fs.existsSync(path)) damage(path);
        await check();
      }
    }
  }
});
