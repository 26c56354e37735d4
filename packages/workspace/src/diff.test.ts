import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { machine } from '../test/fixture.ts';

test("a diff of large, equal and renamed files is git's own, whether it is streamed or not", async () => {
  const { start, workspaces, stored } = machine({ gone: 'gone\n', old: 'line\n'.repeat(50) });
  const { chain, agent, checkpoint } = await start();
  agent('rm gone; mv old new; touch e1 e2; seq 40000 > long; cp long copy');
  const { snapshot } = await checkpoint();
  const whole = await workspaces.diff({ chain });
  expect(Buffer.from(whole.patch).toString().trimEnd()).toBe(agent('git add -A; git diff --cached --binary'));
  const output = new PassThrough();
  const [streamed, patch] = await Promise.all([workspaces.diff({ chain, output }), buffer(output)]);
  expect({ ...streamed, patch }).toEqual(whole);

  const layer = stored.get(snapshot.blobs[0]);
  layer[layer.length - 5000] ^= 1;
  await expect(workspaces.diff({ chain })).rejects.toMatchObject({ code: 'damaged' });
});
