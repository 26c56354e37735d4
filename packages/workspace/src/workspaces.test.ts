import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contents, machine, read, write } from '../test/fixture.ts';

const everyKindOfChange = `git mv old.txt new.txt; rm gone/only.txt; chmod +x run.sh; ln -s new.txt link
  printf '\\000\\001\\377' > image.bin; rm becomes-folder; mkdir becomes-folder; echo in > becomes-folder/a
  rm -r becomes-file; echo file > becomes-file; rmdir gone`;
const files = {
  'old.txt': 'moved\n',
  'gone/only.txt': 'x\n',
  'run.sh': 'true\n',
  'becomes-folder': 'file\n',
  'becomes-file/deep/a': 'a\n',
};

test("exactly the agent's changes come back, and the user's untracked file survives", async () => {
  const { repo, workspaces, start } = machine(files);
  write(repo, { 'notes.txt': 'mine\n' });
  const { chain, root, agent, checkpoint } = await start();
  expect(agent('git status --short')).toBe('?? notes.txt');
  agent(everyKindOfChange);
  const { snapshot } = await checkpoint();
  expect(snapshot.tree).toBe(agent('git add -A; git write-tree'));
  expect(snapshot.changes.map(({ path, change }) => `${change} ${path}`)).toEqual([
    'added becomes-file',
    'deleted becomes-file/deep/a',
    'deleted becomes-folder',
    'added becomes-folder/a',
    'deleted gone/only.txt',
    'added image.bin',
    'added link',
    'added new.txt',
    'deleted old.txt',
    'modified run.sh',
  ]);
  expect(await workspaces.apply({ chain, repo })).toEqual({ files: snapshot.changes, alreadyApplied: false });
  expect(contents(repo)).toEqual(contents(root));
  expect(read(repo, 'notes.txt')).toBe('mine\n');
  expect(fs.existsSync(join(repo, 'gone'))).toBe(false);
  expect(await workspaces.apply({ chain, repo })).toMatchObject({ alreadyApplied: true });
  expect(contents(repo)).toEqual(contents(root));
});

test('git applies the patch, binary files and modes included', async () => {
  const { top, repo, workspaces, start, user } = machine(files);
  const { chain, root, agent, checkpoint } = await start();
  agent(everyKindOfChange);
  await checkpoint();
  const diff = await workspaces.diff({ chain });
  write(top, { patch: diff.patch });
  user(repo, 'git apply ../patch');
  expect(contents(repo)).toEqual(contents(root));
  expect(diff.files).toContainEqual({ path: 'new.txt', change: 'added', added: 1, removed: 0 });
  expect(diff.files).toContainEqual({ path: 'image.bin', change: 'added', added: 0, removed: 0 });
});

test("files, commits, branches and stashes are restored with the user's repository and the cache gone", async () => {
  const { repo, cache, start, open } = machine(files);
  const first = await start();
  first.agent(`git checkout -qb fix; ${everyKindOfChange}; git add -A; git commit -qm fixed; git tag v1`);
  await first.checkpoint();
  first.agent('echo later > run.sh; git stash -q; git gc -q; echo dirty >> new.txt');
  await first.checkpoint();
  for (const folder of [repo, cache]) fs.rmSync(folder, { recursive: true });
  const second = await open(first.chain, repo);
  expect(contents(second.root)).toEqual(contents(first.root));
  const look = 'git fsck; git log --all --format=%H%d; git status -sb; git stash list';
  expect(second.agent(look)).toBe(first.agent(look));
  expect((await second.checkpoint()).blobs).toEqual([]);
});
