import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { machine } from '../test/fixture.ts';
import { Cache } from './cache.ts';
import { gitIgnores } from './ignore-rules.ts';

test('whatever the patterns, the paths found ignored are those that git itself finds', async () => {
  const { top, repo, cache, environment } = machine({ a: 'a' });
  const find = gitIgnores({ cache: new Cache(cache), environment }, top);
  let seed = 7;
  const pick = (items) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return items[seed % items.length];
  };
  const join3 = (items) => pick(items) + pick(['', ...items]) + pick(['', '', ...items]);
  const names = ['ab', 'b', '.log', 'x-1', ' ', '#', '!', '[', '\\', '\t', 'é'];
  const parts = [
    ...names,
    ...['*', '*', '**/', '/', '?', '[ab]', '[!log]', '[[:alpha:]]', '\\b', '\r', '\0ab'],
  ];
  const bytes = (text) => Buffer.from(text).toString('latin1');
  let ignored = 0;
  for (let round = 0; round < 150; round++) {
    const text = Buffer.from(
      `${pick(['', '', '\ufeff'])}${join3(parts)}\n${join3(parts)}${pick(['', '\r\n'])}`,
    );
    const paths = [...new Set(Array.from({ length: 150 }, () => pick(['', 'ab/', 'c/b/']) + join3(names)))];
    fs.writeFileSync(join(repo, '.gitignore'), text);
    const theirs = execFileSync('sh', ['-c', 'git check-ignore --no-index -z --stdin || test $? = 1'], {
      cwd: repo,
      env: environment,
      input: paths.map((path) => `./${path}\0`).join(''),
      encoding: 'utf8',
    })
      .split('\0')
      .slice(0, -1)
      .map((path) => bytes(path.slice(2)));
    const rules = { folder: '', text, outer: { folder: '', text: Buffer.alloc(0), outer: undefined } };
    const ours = await find(paths.map((path) => ({ path: bytes(path), isFolder: false, rules })));
    expect([...ours], JSON.stringify(text.toString())).toEqual(theirs);
    ignored += theirs.length;
  }
  expect(ignored).toBeGreaterThan(500);
});
