import { afterAll, beforeEach, expect, test } from 'vitest';
import { type Cluster, postgresMissing, startCluster } from '../../../store-postgres/test/cluster.ts';
import { postgresDispatch } from './postgres-dispatch.ts';

let cluster: Cluster | undefined;
beforeEach(async ({ skip }) => {
  skip(Boolean(postgresMissing), postgresMissing);
  cluster ??= await startCluster();
});
afterAll(() => cluster?.stop());

const connect = () => postgresDispatch({ connectionString: cluster.url, onError() {} });

test('each waiting session is taken once, the urgent first', async () => {
  const both = await Promise.all([connect(), connect()]);
  await using server = both[0];
  await using worker = both[1];
  await server.send(['a']);
  await server.send(['a', 'b']);
  await server.send(['c'], { urgent: true });
  expect(await worker.take(1)).toEqual(['c']);
  expect(await worker.take(1)).toEqual(['a']);
  expect(await worker.take(5)).toEqual(['b']);
  expect(await server.take(5)).toEqual([]);

  for (const session of ['d', 'e']) await server.send([session]);
  await server.send(['e'], { urgent: true });
  expect(await worker.take(1)).toEqual(['e']);
});

test('live text of any size reaches another process, also after a restart', async () => {
  await using server = await connect();
  await using worker = await connect();
  let heard = '';
  server.subscribe('s', ({ text }) => {
    heard += text;
  });
  const long = `x${'\0😀'.repeat(5000)}`;
  worker.publish({ session: 'other', request: 1, offset: 0, text: 'not this' });
  worker.publish({ session: 's', request: 1, offset: 0, text: long });
  await expect.poll(() => heard === long).toBe(true);

  await cluster.restart();
  const say = () => worker.publish({ session: 's', request: 2, offset: 0, text: '!' });
  await expect.poll(() => (say() ?? heard).endsWith('!')).toBe(true);
});
