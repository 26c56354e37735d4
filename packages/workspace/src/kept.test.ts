import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { machine, read, write } from '../test/fixture.ts';
import { largeTree } from './limits.ts';

test('in a large tree, checkpoints agree with git through edits, a keep and a change made while kept', async () => {
  const names = Array.from({ length: largeTree }, (_, n) => [`d${n % 20}/f${n}`, 'same']);
  const { top, start, workspaces, user } = machine({ ...Object.fromEntries(names), '.gitignore': 'out\n' });
  const { chain, root, workspace, agent, checkpoint } = await start();
  // With an index to go by, git itself may miss an edit that keeps a file's size and time.
  const treeIn = (folder: string) =>
    user(folder, `export GIT_INDEX_FILE=${top}/index; rm -f $GIT_INDEX_FILE; git add -A; git write-tree`);
  const edits = [
    'echo SAME > d1/f1; truncate -s 4 d1/f1; touch -r d1/f21 d1/f1; mkdir out; echo built > out/a',
    'rm -r d2; echo file > d2; rm d3/f3; mkdir d3/f3; echo deep > d3/f3/x; chmod +x d4/f4',
    'mv d5 moved; ln -s moved d5',
  ];
  for (const edit of edits) {
    agent(edit);
    expect((await checkpoint()).snapshot.tree).toBe(treeIn(root));
  }
  await checkpoint();

  const kept = join(top, 'kept');
  await workspace.keep(kept);
  await using again = await workspaces.open({ chain, directory: join(top, 'again'), kept });
  expect(read(again.root, 'out/a')).toBe('built\n');
  expect((await again.checkpoint()).blobs).toEqual([]);

  await again.keep(kept);
  write(kept, { 'root/d6/f6': 'SAME' });
  fs.rmSync(join(kept, 'root/d7/f7'));
  await using spoilt = await workspaces.open({ chain, directory: join(top, 'spoilt'), kept });
  expect((await spoilt.checkpoint()).snapshot.changes).toEqual([
    { path: 'd6/f6', change: 'modified' },
    { path: 'd7/f7', change: 'deleted' },
  ]);
});

test('reuses no answer on what is ignored once a kept workspace has other rules', async () => {
  const { top, start, workspaces } = machine({ 'README.md': 'text' });
  const { chain, workspace, agent, checkpoint } = await start();
  agent('mkdir -p a/b; echo "*.log" > a/.gitignore; echo x > a/b/x.log; echo y > a/b/y.txt');
  await checkpoint();
  const kept = join(top, 'kept');
  await workspace.keep(kept);
  write(kept, { 'root/a/.gitignore': '*.txt\n' });
  await using again = await workspaces.open({ chain, directory: join(top, 'again'), kept });
  expect((await again.checkpoint()).snapshot.changes).toEqual([
    { path: 'a/.gitignore', change: 'modified' },
    { path: 'a/b/x.log', change: 'added' },
    { path: 'a/b/y.txt', change: 'deleted' },
  ]);
});
