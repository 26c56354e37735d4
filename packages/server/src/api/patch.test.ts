import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { done, rig, sh } from '../../test/rig.ts';

test('a large patch is the same in both of its forms, and git applies it', async () => {
  const make = sh(`head -c 3000000 /dev/urandom > big; yes '€"😀\\' | head -n 90000 > text; mv a.txt b.txt`);
  const { client, http, repo, errors } = await rig([make, done]);
  await client.start('s', { prompt: 'go', repo });
  await client.wait('s');
  await (await http('/v1/sessions/s/patch')).body.cancel();
  const patch = await (await http('/v1/sessions/s/patch')).text();
  const diff = await client.diff('s');
  expect(diff.patch === patch).toBe(true);
  expect(diff.renames).toMatchObject([{ from: 'a.txt', to: 'b.txt' }]);
  execFileSync('git', ['apply'], { cwd: repo, input: patch });
  expect(statSync(join(repo, 'big')).size).toBe(3_000_000);
  expect(await client.diff('s', { step: 2 })).toEqual({ patch: '', files: [] });
  expect((await http('/v1/sessions/s/patch?step=9')).status).toBe(400);
  expect(errors).toEqual([]);
});

test('no git is left waiting for a caller that has gone, or that asked only for headers', async () => {
  const { client, http, repo, errors } = await rig([sh('seq 400000 > long'), done]);
  await client.start('s', { prompt: 'go', repo });
  await client.wait('s');
  const gits = () =>
    readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8')
      .split(' ')
      .filter((pid) => pid && readFileSync(`/proc/${pid}/comm`, 'utf8') === 'git\n');
  expect((await http('/v1/sessions/s/patch', { method: 'HEAD' })).status).toBe(200);
  for (const ms of [5, 20, 50, 100]) {
    await http('/v1/sessions/s/diff', { signal: AbortSignal.timeout(ms) }).catch(() => {});
  }
  // By the end of this one, each of the earlier ones has come to its last git.
  await client.diff('s');
  await expect.poll(gits, { timeout: 20_000 }).toEqual([]);
  expect(errors).toEqual([]);
});

test('a summary counts changed files past those that a checkpoint lists', async () => {
  const make = sh('mkdir m; cd m; seq 1500 | xargs touch; touch ../z');
  const { client, repo } = await rig([make, done, sh('rm -r m a.txt'), done]);
  await client.start('s', { prompt: 'go', repo });
  expect((await client.wait('s')).diff).toEqual({ files: 1501 });
  await client.send('s', { prompt: 'Tidy up.' });
  expect((await client.wait('s')).diff).toEqual({ files: 2 });
});
