import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { machine } from '../test/fixture.ts';
import { modes } from './listing.ts';
import { trustIndex } from './trust-index.ts';

test.for([
  ['an edit in a later second', 'echo b > a; touch -d @1005 a', true],
  ['an edit in the same second', 'echo b > a; touch -d @1000 a', false],
])('git still sees %s, and is spared reading files only if that is safe', ([, edit, isMoved]) => {
  const { repo, user } = machine({ a: 'a\n', same: 'same\n' });
  user(
    repo,
    'git config core.checkStat minimal; touch -d @1000 a same; git add -A; touch -d @1000 .git/index',
  );
  user(repo, edit);
  const entryOf = (path) => [path, { mode: modes.file, id: user(repo, `git hash-object ${path}`) }];
  trustIndex(repo, 'sha1', new Map(['a', 'same'].map(entryOf)));
  expect(fs.statSync(join(repo, '.git/index')).mtimeMs > 1_000_000).toBe(isMoved);
  expect(user(repo, 'git --no-optional-locks status -s')).toBe(' M a');
});
