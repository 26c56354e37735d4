import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempDir } from '../../test/rig.ts';
import { clone, readAllowedRepos } from './repos.ts';

test('a folder is judged by its real path, on a path boundary, with the checkout that it is in', async () => {
  const root = realpathSync(tempDir());
  for (const folder of ['src/app', 'src-other', 'mono/.git', 'mono/part'])
    mkdirSync(join(root, folder), { recursive: true });
  symlinkSync(join(root, 'src-other'), join(root, 'src/out'));
  symlinkSync(join(root, 'src'), join(root, 'alias'));
  const admit = await readAllowedRepos([`${root}/alias/`, `${root}/mono/part`, `file://${root}/src`]);
  expect(await admit(`${root}/alias/app`)).toEqual({ path: `${root}/src/app` });
  for (const path of ['src-other', 'src/out', 'src/../src-other', 'mono/part', 'absent'])
    await expect(admit(`${root}/${path}`), path).rejects.toMatchObject({ code: 'forbidden' });
  await expect(admit(`file://${root}/src/out`)).rejects.toMatchObject({ code: 'forbidden' });
  for (const path of [`${root}/src/absent`, 'src/app', '--upload-pack=x'])
    await expect(admit(path), path).rejects.toMatchObject({ code: 'invalid_config' });
});

test('a URL is judged on a path boundary, in its plain spelling only', async () => {
  const admit = await readAllowedRepos(['https://git.example.com/team/', 'ssh://git@git.example.com/one']);
  for (const url of ['https://git.example.com/team/app.git', 'ssh://git@git.example.com/one.git'])
    expect(await admit(url)).toEqual({ url });
  for (const url of [
    'https://git.example.com/team-other/app',
    'https://git.example.com/team/../other/app',
    'https://git.example.com/team/%2e%2e/other',
    'https://git.example.com/team/..%2fother',
    'https://git.example.com/team/app?x=1',
    'https://git.example.com.example.org/team/app',
    'https://git.example.com@example.org/team/app',
    'https://user:password@git.example.com/team/app',
    'http://git.example.com/team/app',
    'ssh://root@git.example.com/one',
    'ext://git.example.com/team/app',
  ])
    await expect(admit(url), url).rejects.toMatchObject({ code: 'forbidden' });
});

test('an allowed repository that cannot be meant is refused at the start', async () => {
  await expect(readAllowedRepos(['git@git.example.com:team'])).rejects.toThrow('ssh://git@host/team');
  await expect(readAllowedRepos(['https://me:hunter2@git.example.com'])).rejects.toThrow(
    /^(?!.*hunter2).*no password/,
  );
});

test("a clone that fails gives git's reason", async () => {
  await expect(clone(`file://${tempDir()}`)).rejects.toThrow('does not appear to be a git repository');
});
