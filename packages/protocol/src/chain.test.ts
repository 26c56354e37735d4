import { createHash } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { fromPayload, toPayload } from './blob.ts';
import { blobsOf, emptyHead, sealRecords, verifyChain } from './chain.ts';

const claims = (...calls) => calls.map((call) => ({ kind: 'claim', data: { call } }));

it('hashes a record as the storage format says', () => {
  const [record] = sealRecords(claims('a'), emptyHead, 3, new Date(0));
  const text = `[1,1,3,"1970-01-01T00:00:00.000Z","${'0'.repeat(64)}","claim",{"call":"a"}]`;
  expect(record.hash).toBe(createHash('sha256').update(text).digest('hex'));
});

it('verifies any JSON after a round trip through text, from any head', () => {
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: 'binary' }), (output) => {
      const drafts = [
        ...claims('\ud83d\0'),
        { kind: 'stop', data: { turn: 1, status: 'completed', output } },
      ];
      const [first, last] = JSON.parse(JSON.stringify(sealRecords(drafts, emptyHead, 1)));
      expect(verifyChain('s', [last], verifyChain('s', [first]))).toEqual({ seq: 2, hash: last.hash });
    }),
    { seed: 1 },
  );
});

it.each([
  ['data', { data: { call: 'x' } }, 'damaged'],
  ['kind', { kind: 'parent' }, 'damaged'],
  ['epoch', { epoch: 2 }, 'damaged'],
  ['time', { time: '' }, 'damaged'],
  ['place', { seq: 3 }, 'damaged'],
  ['predecessor', sealRecords(claims('x', 'b'), emptyHead, 1)[1], 'damaged'],
  ['format', { version: 2 }, 'version_unsupported'],
])('names a record whose %s differs', (_, change, code) => {
  const records = sealRecords(claims('a', 'b', 'c'), emptyHead, 1);
  expect(() => verifyChain('s', records.with(1, { ...records[1], ...change }))).toThrow(
    expect.objectContaining({ code, message: expect.stringContaining('Record 2 of session s') }),
  );
});

it('moves only a large payload into a blob, which its record then refers to', async () => {
  const blobs = [];
  const large = ['\ud83d'.repeat(2000)];
  expect(toPayload('small', blobs)).toEqual({ value: 'small' });
  const content = toPayload(large, blobs);
  expect(blobsOf({ kind: 'result', data: { content } })).toEqual(blobs.map((blob) => blob.hash));
  expect(await fromPayload(content, async () => blobs[0].bytes)).toEqual(large);
});
