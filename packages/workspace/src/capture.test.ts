import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contents, machine, read, write } from '../test/fixture.ts';
import { createWorkspaces } from './index.ts';

const files = { 'a.txt': 'a\n', 'app/b.txt': 'b\n', '.gitignore': '.env\n*.log\n' };

test("the agent's git shows the user's uncommitted changes, and capture writes nothing", async () => {
  const { repo, start, user } = machine(files);
  user(
    repo,
    'echo more >> a.txt; rm app/b.txt; echo s > staged; git add staged; echo kept > k.log; git add -f k.log',
  );
  const before = contents(join(repo, '.git'));
  const { agent, checkpoint, base } = await start();
  expect(agent('git status -sb')).toBe('## main\n M a.txt\n D app/b.txt\n?? staged');
  expect(base.omitted).toEqual([expect.stringContaining('untracked: "k.log", "staged".')]);
  expect(agent('cat k.log; git commit -qam next; git log --format=%an:%s')).toBe(
    'kept\nTest:next\nTest:first',
  );
  expect((await checkpoint()).snapshot.tree).toBe(base.snapshot.tree);
  expect(contents(join(repo, '.git'))).toEqual(before);
});

test('ignored files stay out, whichever rule ignores them', async () => {
  const { top, repo, start } = machine(files);
  write(top, { 'home/.config/git/ignore': '\ufeff*.pem\r\n' });
  write(repo, { '.env': 'MARKER', 'key.pem': 'MARKER', private: 'MARKER', '.git/info/exclude': 'private' });
  const { root, agent, checkpoint } = await start();
  expect(contents(root)).toEqual(files);
  expect(agent('touch .env key.pem private; git status --short')).toBe('');
  expect((await checkpoint()).blobs).toEqual([]);
});

test("a shallow, detached CI checkout runs, and the agent's git has no token", async () => {
  const { top, repo, start, user, stored } = machine(files);
  user(repo, 'git commit -q --allow-empty -m second');
  user(
    top,
    `git clone -q --depth 1 file://${repo} ci; cd ci; git checkout -q --detach
    git remote set-url origin https://x:MARKER@example.invalid/r; git config http.extraheader 'Authorization: MARKER'`,
  );
  const { root, agent, base } = await start(join(top, 'ci'));
  expect(agent('git fsck; git status -sb; git log --format=%s; git remote')).toBe(
    '## HEAD (no branch)\nsecond',
  );
  expect(JSON.stringify([base.snapshot, contents(join(root, '.git'))])).not.toContain('MARKER');
  expect(Buffer.concat([...stored.values()]).includes('MARKER')).toBe(false);
});

test('a subfolder of a linked worktree runs, and changes go back to that worktree', async () => {
  const { top, repo, workspaces, start, user } = machine(files);
  user(repo, 'git worktree add -q -b side ../linked');
  const { chain, workspace, agent, checkpoint } = await start(join(top, 'linked/app'));
  expect(workspace.subdirectory).toBe('app');
  expect(agent('echo changed > a.txt; git status -sb')).toBe('## side\n M a.txt');
  await checkpoint();
  await workspaces.apply({ chain, repo: join(top, 'linked/app') });
  expect([read(top, 'linked/a.txt'), read(repo, 'a.txt')]).toEqual(['changed\n', 'a\n']);
});

test.for([
  ['a plain folder', 'true'],
  ['a repository with no commit', 'git init -q; git add a.txt'],
  ['a folder that its repository ignores', 'git init -q ..; echo "*" > ../.gitignore'],
  ['a SHA-256 repository', 'git init -q --object-format=sha256; git add -A; git commit -qm first'],
])('%s runs, resumes and applies', async ([, prepare]) => {
  const { repo, workspaces, start, open, user } = machine();
  write(repo, { ...files, '.env': 'secret' });
  user(repo, prepare);
  const { chain, root, agent, checkpoint } = await start();
  expect(contents(root)).toEqual(files);
  agent('echo new > a.txt; git add -A; git commit -qm mine');
  await checkpoint();
  expect((await open(chain)).agent('git status -s; git log -1 --format=%s')).toBe('mine');
  expect((await workspaces.diff({ chain })).files).toEqual([
    { path: 'a.txt', change: 'modified', added: 1, removed: 1 },
  ]);
  await workspaces.apply({ chain, repo });
  expect(read(repo, 'a.txt')).toBe('new\n');
});

test('an empty folder runs', async () => {
  const { start } = machine();
  const { agent, checkpoint } = await start();
  agent('echo a > a');
  expect((await checkpoint()).snapshot.changes).toEqual([{ path: 'a', change: 'added' }]);
});

test('an oversized file is named as left out', async () => {
  const { repo, start } = machine(files);
  write(repo, { huge: '' });
  fs.truncateSync(join(repo, 'huge'), 300e6);
  const { base, root } = await start();
  expect(base.omitted).toEqual(['Left out of the workspace: "huge". A file may hold at most 256 MB.']);
  expect(contents(root)).toEqual(files);
});

test('files outside a sparse checkout are named, and do not look deleted', async () => {
  const { repo, start, user } = machine({ ...files, 'far/c.txt': 'c\n' });
  user(repo, 'git sparse-checkout set app');
  const { base, agent } = await start();
  expect(base.omitted).toEqual([expect.stringContaining('far/c.txt')]);
  expect(agent('git status -s')).toBe('');
});

test('a partial clone is captured without its remote', async () => {
  const { top, repo, start, user } = machine({ ...files, 'far/c.txt': 'c\n' });
  user(repo, 'echo 2 > a.txt; git commit -qam second; git config uploadpack.allowFilter true');
  user(top, `git clone -q --filter=blob:none --sparse file://${repo} partial; rm -rf repo`);
  const { agent } = await start(join(top, 'partial'));
  expect(agent('git status -s; cat a.txt')).toBe('2');
  expect(agent('echo 3 > a.txt; git commit -qam third; git log --format=%s')).toBe('third\nsecond\nfirst');
});

test('a folder that became a link is not read through', async () => {
  const { repo, workspaces, start, user } = machine(files);
  await expect.poll(() => Date.now() - fs.statSync(join(repo, '.git')).ctimeMs).toBeGreaterThan(50);
  await workspaces.capture({ repo });
  user(repo, 'mv app ../outside; ln -s ../outside app');
  const { root } = await start();
  expect(contents(root)).toEqual({
    'a.txt': 'a\n',
    '.gitignore': files['.gitignore'],
    app: 'link:../outside',
  });
});

test('dependency folders are offered at any depth, and never saved or shown as changes', async () => {
  const { repo, start, open } = machine(files);
  const folders = ['.venv', 'app/node_modules', 'new/node_modules', 'node_modules', 'vendor [x]'];
  for (const folder of folders) write(repo, { [`${folder}/x/node_modules/y.js`]: 'y' });
  const { base, chain, workspace, root, agent, checkpoint } = await start(repo, ['./vendor [x]/', 'absent']);
  expect(workspace.dependencies).toEqual(folders.map((target) => ({ source: join(repo, target), target })));
  expect(base.omitted).toEqual([expect.stringContaining('"absent"')]);
  for (const [index, { source, target }] of workspace.dependencies.entries()) {
    if (index % 2) fs.symlinkSync(source, join(root, target));
    else fs.cpSync(source, join(root, target), { recursive: true });
  }
  expect(agent('git status -s')).toBe('');
  expect((await checkpoint()).blobs).toEqual([]);
  expect((await open(chain)).workspace.dependencies).toEqual([]);
});

test('a dependency is not offered beneath a link that the agent made', async () => {
  const { repo, start, open } = machine(files);
  write(repo, { 'app/node_modules/x': 'x' });
  const { chain, agent, checkpoint } = await start(join(repo, 'app'));
  agent('rm -r app; ln -s .. app');
  await checkpoint();
  expect((await open(chain, join(repo, 'app'))).workspace).toMatchObject({
    dependencies: [],
    subdirectory: '',
  });
});

test.for(['../elsewhere', '/etc', '.git', '.', 'app'])(
  'the dependency %s is refused by name',
  async (name) => {
    const { repo, start } = machine(files);
    await expect(start(repo, [name])).rejects.toMatchObject({
      code: 'invalid_config',
      message: expect.stringContaining(name),
    });
  },
);

test('two captures of one tree share their blobs, with or without the cache, and none is over 4 MB', async () => {
  const { repo, cache, workspaces, start } = machine(files);
  const noise = randomBytes(9e6);
  write(repo, { noise });
  const [{ base, root }, concurrent] = await Promise.all([start(), workspaces.capture({ repo })]);
  expect(concurrent.snapshot).toEqual(base.snapshot);
  expect((await workspaces.capture({ repo })).snapshot).toEqual(base.snapshot);
  fs.rmSync(cache, { recursive: true });
  expect((await workspaces.capture({ repo })).snapshot).toEqual(base.snapshot);
  expect(Math.max(...base.blobs.map(({ bytes }) => bytes.length))).toBe(4e6);
  expect(fs.readFileSync(join(root, 'noise')).equals(noise)).toBe(true);
});

test('an edit that keeps size and time is seen by the next capture', async () => {
  const { repo, workspaces, start, user } = machine(files);
  await expect.poll(() => Date.now() - fs.statSync(join(repo, 'a.txt')).ctimeMs).toBeGreaterThan(50);
  await workspaces.capture({ repo });
  user(repo, 'cp -p a.txt ../time; echo z > a.txt; touch -r ../time a.txt');
  expect(read((await start()).root, 'a.txt')).toBe('z\n');
});

test('variables from a git hook do not redirect git; a missing git or folder is named', async () => {
  const { top, repo, cache, environment, workspaces } = machine(files);
  const using = (extra: object) =>
    createWorkspaces({ cacheDirectory: cache, environment: { ...environment, ...extra } });
  const { snapshot } = await using({ GIT_DIR: top, GIT_INDEX_FILE: join(top, 'none') }).capture({ repo });
  expect(snapshot).toEqual((await workspaces.capture({ repo })).snapshot);
  await expect(using({ PATH: top }).capture({ repo })).rejects.toMatchObject({ code: 'not_installed' });
  await expect(workspaces.capture({ repo: join(repo, 'a.txt') })).rejects.toMatchObject({
    code: 'invalid_config',
  });
});

test('a cache inside the captured folder is left out', async () => {
  const { repo, environment } = machine(files);
  const workspaces = createWorkspaces({ cacheDirectory: join(repo, 'state/cache'), environment });
  const first = await workspaces.capture({ repo });
  expect((await workspaces.capture({ repo })).snapshot.tree).toBe(first.snapshot.tree);
});
