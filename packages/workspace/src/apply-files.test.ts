import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contents, machine } from '../test/fixture.ts';
import { applyToFiles } from './apply-files.ts';
import { Cache } from './cache.ts';
import { modes } from './listing.ts';

test('a write that fails midway is undone', async () => {
  const { repo, cache, environment } = machine({ a: 'a', b: 'b' });
  const file = (text: string) => ({ mode: modes.file, bytes: Buffer.from(text) });
  const edits = [
    { path: 'a', before: file('a'), after: file('changed') },
    { path: 'b', before: file('b'), after: undefined },
    { path: join('new', 'x'.repeat(300)), before: undefined, after: file('too long a name') },
  ];
  await expect(applyToFiles({ cache: new Cache(cache), environment }, repo, edits)).rejects.toThrow(
    'Nothing was applied',
  );
  expect(contents(repo)).toEqual({ a: 'a', b: 'b' });
});
