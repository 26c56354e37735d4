import { inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { compress } from './objects.ts';

test('zlib reads back bytes of any short length, compressed or not', async () => {
  for (let length = 0; length < 600; length++) {
    for (const bytes of [Buffer.alloc(length, 255), Buffer.alloc(length, 'a\0é')])
      expect(inflateSync(await compress(bytes)).equals(bytes)).toBe(true);
  }
});
