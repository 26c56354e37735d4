import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contents, machine, read, write } from '../test/fixture.ts';

const lines = '1\n2\n3\n4\n5\n6\n7\n8\n';
const files = { 'a.txt': lines, 'app/b.txt': 'b\n' };
const conflictIn = (text: string) => ({ code: 'conflict', message: expect.stringContaining(text) });

/** A session in which the agent wrote these files. */
async function edited(on: ReturnType<typeof machine>, changes: Record<string, string>) {
  const session = await on.start();
  write(session.root, changes);
  await session.checkpoint();
  return {
    ...session,
    apply: (branch?: string) => on.workspaces.apply({ chain: session.chain, repo: on.repo, branch }),
  };
}

test('awkward names are exact in the workspace, the patch, the checkout and a branch', async () => {
  const names = [
    '文档/说明.md',
    'say "hi".txt',
    "it's here",
    'two\nlines',
    '-rf',
    ':(top)x',
    'tab\there',
    'back\\slash',
  ];
  const all = (prefix: string, text: string) =>
    Object.fromEntries(names.map((name) => [name + prefix, text]));
  const on = machine(all('', 'old\n'));
  const { chain, root, apply } = await edited(on, { ...all('', 'new\n'), ...all('2', 'added\n') });
  const diff = await on.workspaces.diff({ chain });
  expect(diff.files.map(({ path, added }) => [path, added]).sort()).toEqual(
    names
      .flatMap((name) => [
        [name, 1],
        [`${name}2`, 1],
      ])
      .sort(),
  );
  write(on.top, { patch: diff.patch });
  on.user(on.repo, 'git apply --check ../patch');
  await apply('out');
  expect(on.user(on.repo, 'git rev-parse out^{tree}')).toBe(chain.snapshots[1].tree);
  await apply();
  expect(contents(on.repo)).toEqual(contents(root));
});

test.runIf(process.platform === 'linux')('a name that is not UTF-8 keeps its bytes', async () => {
  const { repo, workspaces, start } = machine(files);
  const { chain, agent, checkpoint } = await start();
  agent(`echo x > "$(printf 'caf\\351')"`);
  await checkpoint();
  await workspaces.apply({ chain, repo });
  expect(fs.readdirSync(repo, 'latin1')).toContain('café');
});

test('one line changed in a CRLF file under core.autocrlf leaves every other byte', async () => {
  const on = machine(files);
  on.user(on.repo, 'git config core.autocrlf true; rm a.txt app/b.txt; git checkout -q .');
  const changed = lines.replace('2', 'two').replaceAll('\n', '\r\n');
  const { chain, agent, apply } = await edited(on, { 'a.txt': changed });
  expect(agent('git status -s; git diff --numstat')).toBe(' M a.txt\n1\t1\ta.txt');
  expect((await on.workspaces.diff({ chain })).files).toMatchObject([{ added: 1, removed: 1 }]);
  await apply('out');
  expect(on.user(on.repo, 'git diff --numstat main out')).toBe('1\t1\ta.txt');
  expect(await on.workspaces.treeOf({ repo: on.repo, commit: 'out' })).toBe(chain.snapshots[1].tree);
  await apply();
  expect(contents(on.repo)).toEqual({ 'a.txt': changed, 'app/b.txt': 'b\r\n' });
});

test('with a filter like that of LFS, a pointer never replaces content, and a commit gets the pointer', async () => {
  const on = machine({ '.gitattributes': '*.bin filter=lfs\n' });
  write(on.repo, { 'kept.bin': 'kept\n', 'changed.bin': 'old\n' });
  on.user(
    on.repo,
    `git config filter.lfs.clean 'sed s/^/pointer:/'; git config filter.lfs.smudge 'sed s/^pointer://'
    git add -A; git commit -qm large`,
  );
  const { chain, agent, apply } = await edited(on, { 'changed.bin': 'new\n' });
  expect((await on.open(chain)).agent('cat kept.bin changed.bin')).toBe('kept\nnew');
  expect(agent('git status -s kept.bin')).toBe('');
  await apply('out');
  expect(on.user(on.repo, 'git show out:changed.bin out:kept.bin')).toBe('pointer:new\npointer:kept');
  await apply();
  expect(contents(on.repo)).toMatchObject({ 'kept.bin': 'kept\n', 'changed.bin': 'new\n' });
});

test("the user's edits to other lines are merged once, and a file's permissions are kept", async () => {
  const on = machine(files);
  const { apply } = await edited(on, { 'a.txt': `top\n${lines}` });
  on.user(on.repo, 'echo bottom >> a.txt; chmod 600 a.txt');
  expect([(await apply()).alreadyApplied, (await apply()).alreadyApplied]).toEqual([false, true]);
  expect(read(on.repo, 'a.txt')).toBe(`top\n${lines}bottom\n`);
  expect(fs.statSync(join(on.repo, 'a.txt')).mode & 0o777).toBe(0o600);
});

test.for([
  ['edited the same lines', 'echo mine > app/b.txt', 'app/b.txt'],
  ['deleted the file', 'rm app/b.txt', 'app/b.txt'],
  ['made a file of the same name', 'mkdir new; echo mine > new/c', 'new/c'],
  ['made a folder of the same name', 'mkdir -p new/c; echo mine > new/c/d', 'new/c'],
  ['made a file where a folder must go', 'echo mine > new', 'new/c'],
  ['made a link where a folder must go', 'ln -s ../home new', 'new/c'],
  ['moved the folder behind a link', 'mv app ../home; ln -s ../home/app app', 'app/b.txt'],
])('when the user %s, the conflict is named and nothing is applied', async ([, script, path]) => {
  const on = machine(files);
  const { apply } = await edited(on, { 'a.txt': 'first\n', 'app/b.txt': 'theirs\n', 'new/c': 'c\n' });
  on.user(on.repo, script);
  const look = () => [contents(on.repo), contents(join(on.top, 'home'))];
  const before = look();
  await expect(apply()).rejects.toMatchObject(conflictIn(`"${path}"`));
  expect(look()).toEqual(before);
});

test('a link to the outside that the agent replaces with a folder is replaced, not followed', async () => {
  const { top, repo, workspaces, start, open, user } = machine(files);
  write(top, { 'outside/x': 'MARKER' });
  user(repo, 'ln -s ../outside out; git add out; git commit -qm link');
  const { chain, agent, checkpoint } = await start();
  agent('rm out; mkdir out; echo new > out/x');
  await checkpoint();
  expect(contents((await open(chain)).root)).toEqual({ ...files, 'out/x': 'new\n' });
  await workspaces.apply({ chain, repo });
  expect([read(repo, 'out/x'), read(top, 'outside/x')]).toEqual(['new\n', 'MARKER']);
});

test('a branch gets one commit from where the session began, and the checkout is untouched', async () => {
  const on = machine(files);
  const { repo, user, workspaces } = on;
  const { chain } = await edited(on, { 'a.txt': 'new\n' });
  user(repo, 'git commit -q --allow-empty -m moved; echo staged > a.txt; git add a.txt; rm ~/.gitconfig');
  const look = () => [contents(repo), read(repo, '.git/index'), user(repo, 'git rev-parse HEAD')];
  const before = look();
  const options = { chain, repo, branch: 'agent/fix', message: '--fix $(it)' };
  const { commit } = await workspaces.apply(options);
  expect(user(repo, 'git log --format=%an:%s agent/fix')).toBe('Terret:--fix $(it)\nTest:first');
  expect(await workspaces.treeOf({ repo, commit })).toBe(chain.snapshots[1].tree);
  expect(await workspaces.apply(options)).toMatchObject({ commit, alreadyApplied: true });
  expect(look()).toEqual(before);
  await expect(workspaces.apply({ ...options, branch: 'main' })).rejects.toMatchObject(conflictIn('main'));
  await expect(workspaces.apply({ ...options, branch: 'a..b' })).rejects.toMatchObject({
    code: 'invalid_config',
  });
  await expect(workspaces.treeOf({ repo, commit: '--all' })).rejects.toMatchObject({ code: 'not_found' });
});

test("a branch holds none of the user's uncommitted work, and says when the agent built on it", async () => {
  const on = machine(files);
  write(on.repo, { 'a.txt': `${lines}mine\n`, draft: 'mine\n' });
  await (await edited(on, { 'a.txt': `top\n${lines}mine\n` })).apply('apart');
  expect(on.user(on.repo, 'git diff --numstat main apart')).toBe('1\t0\ta.txt');
  const { apply } = await edited(on, { draft: 'theirs\n' });
  await expect(apply('built')).rejects.toMatchObject(conflictIn('"draft"'));
  expect(on.user(on.repo, 'git branch --list built')).toBe('');
});
