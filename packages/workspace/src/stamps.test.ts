import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { machine } from '../test/fixture.ts';
import { readIndexStamps, stillHolds } from './stamps.ts';

test.for(['sha1', 'sha256'] as const)(
  "git's %s index gives stamps that hold until a file is touched",
  (format) => {
    const names = Array.from({ length: 9 }, (_, n) => 'x'.repeat(n + 1));
    const { repo, user } = machine(
      Object.fromEntries(names.map((name) => [name, name])),
      `--object-format=${format}`,
    );
    const index = fs.readFileSync(join(repo, '.git/index'));
    const known = readIndexStamps(index, format, Date.now() + 5000);
    user(repo, 'echo longer > x');
    expect(names.filter((name) => stillHolds(known.get(name), fs.lstatSync(join(repo, name))))).toEqual(
      names.slice(1),
    );
    expect(known.get('xx')).toMatchObject({ mode: '100644', id: user(repo, 'git rev-parse HEAD:xx') });
    expect(readIndexStamps(index, format, known.get('xx').ctimeMs).has('xx')).toBe(false);
  },
);
