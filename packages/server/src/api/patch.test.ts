import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { done, rig, sh } from '../../test/rig.ts';

test('a patch too large for JSON is refused there, and streamed whole for git apply', async () => {
  const { client, http, repo, errors } = await rig([
    sh('head -c 26000000 /dev/urandom > big; rm a.txt'),
    done,
  ]);
  await client.start('s', { prompt: 'go', repo });
  await client.wait('s');
  await expect(client.diff('s')).rejects.toMatchObject({ code: 'too_large' });
  await (await http('/v1/sessions/s/patch')).body.cancel();
  const patch = Buffer.from(await (await http('/v1/sessions/s/patch')).arrayBuffer());
  execFileSync('git', ['apply'], { cwd: repo, input: patch });
  expect(statSync(join(repo, 'big')).size).toBe(26_000_000);
  expect(await (await http('/v1/sessions/s/patch?step=2')).text()).toBe('');
  expect((await http('/v1/sessions/s/patch?step=9')).status).toBe(400);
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
