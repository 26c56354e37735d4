import { gunzipSync, gzipSync } from 'node:zlib';
import { memoryStore } from '@terret/kernel';
import { sealRecords, TerretError } from '@terret/protocol';
import { mockDriver } from '@terret/testkit';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { counter, dieBefore, done, patchOf, resultTexts, rig, runOnce, sh, userText } from './rig.ts';

const drivers = [
  mockDriver({ wires: ['anthropic'] }),
  mockDriver({ kind: 'other', wires: ['openai-responses'], defaultModel: 'openai/gpt-5.5' }),
];

test("a fork at each step of 20 has that step's tree and conversation, and outlives its origin", async () => {
  const steps = Array.from({ length: 20 }, (_, index) => index + 1);
  const r = await rig((request) =>
    userText(request).includes('look')
      ? request.messages.at(-1).parts.some(({ text }) => text === 'look')
        ? sh('cat n')
        : done
      : request.step < 20
        ? sh(`echo ${request.step + 1} | tee n`)
        : done,
  );
  await runOnce(r);
  const before = await r.store.read('s');
  for (const step of steps) await r.runner.fork('s', { id: `f${step}`, step });
  expect(await r.store.read('s')).toEqual(before);
  expect(patchOf(await r.runner.diff('s', { step: 7 }))).toContain('-6\n+7\n');
  await expect(r.runner.fork('s', { id: 'far', step: 22 })).rejects.toThrow(/steps 0 to 21/);
  await r.runner.remove('s');
  for (const step of steps) expect(patchOf(await r.runner.diff(`f${step}`))).toContain(`\n+${step}\n`);

  const fork = await r.runner.open('f3');
  expect(fork.summary).toMatchObject({
    status: 'idle',
    spentUsd: 0,
    steps: 3,
    origin: { session: 's', step: 3 },
  });
  await fork.send('look').result;
  expect(resultTexts(r.last())).toEqual(['1\n', '2\n', '3\n', '3\n']);
});

test('a fork of a crashed session answers the calls that it left open', async () => {
  const r = await rig([sh('touch a'), done]);
  await dieBefore(r, 'result');
  await r.runner.fork('s', { id: 'f' });
  expect(await (await r.runner.open('f')).resume().result).toMatchObject({ status: 'completed' });
  expect(resultTexts(r.last())[0]).toContain('interrupted');
  expect(userText(r.last())).toContain('rolled back');
});

test('a fork can be resumed with a total of its own', async () => {
  const r = await rig([done]);
  await runOnce(r);
  await r.runner.fork('s', { id: 'f' });
  const turn = (await r.runner.open('f')).resume({ budgetUsd: 1 });
  expect(await turn.result).toMatchObject({ status: 'completed', budgetUsd: 1 });
});

test('a handoff carries calls, results and images to another wire, and drops sealed reasoning', async () => {
  const image = { type: 'image', mediaType: 'image/png', data: 'iVBORw0KGgo=' };
  const tools = [
    {
      name: 'shot',
      description: 'Looks.',
      input: z.object({}),
      run: () => [{ type: 'text', text: 'seen' }, image],
    },
  ];
  const r = await rig([{ reasoning: 'SEALED', text: 'Look.', calls: [{ name: 'shot', input: {} }] }, done], {
    drivers,
  });
  await runOnce(r, { tools });
  await r.runner.fork('s', { id: 'f', contract: { harness: 'other' } });
  expect(await (await r.runner.open('f')).send('more').result).toMatchObject({
    status: 'completed',
    model: 'openai/gpt-5.5',
  });
  expect(r.last()).toMatchObject({
    wire: 'openai-responses',
    results: [{ content: [{ text: 'seen' }, image] }],
  });
  expect(JSON.stringify(r.last().body)).not.toContain('SEALED');
});

test('a history too long for the target is refused with the numbers', async () => {
  const r = await rig([{ ...done, usage: { input: 150_000, output: 10 } }], { drivers });
  await runOnce(r);
  await expect(
    r.runner.fork('s', { id: 'f', contract: { harness: 'other', model: 'openai/gpt-4o' } }),
  ).rejects.toThrow(/150010 tokens.*128000/);
});

test.each([
  [529, 'completed'],
  [402, 'completed'],
  [400, 'failed'],
])('after HTTP %i the session with a fallback has %s', async (status, ending) => {
  const effect = counter();
  const r = await rig(
    ({ wire, step }) =>
      step === 0
        ? sh(`${effect.bump}; echo first`)
        : wire === 'anthropic'
          ? { error: { status, message: 'No.' } }
          : done,
    { drivers },
  );
  const result = await runOnce(r, { contract: { fallback: [{ harness: 'other' }] } });
  expect(result).toMatchObject({ status: ending, harness: ending === 'completed' ? 'other' : 'mock' });
  expect([effect.count(), resultTexts(r.last())]).toEqual([1, ['first\n']]);
});

test('a provider that goes silent is an outage', async () => {
  const r = await rig(({ wire }) => (wire === 'anthropic' ? { fault: 'silence' } : done), { drivers });
  expect(await runOnce(r, { contract: { stall: '2s', fallback: [{ harness: 'other' }] } })).toMatchObject({
    status: 'completed',
    harness: 'other',
  });
});

test('a fallback to the same harness and model uses its own config', async () => {
  const [broken, sound] = [mockDriver({ misbehave: () => 'crash' }), mockDriver()];
  const driver = {
    ...sound,
    configSchema: z.object({ spare: z.boolean().optional() }),
    createInstance: ({ spare }) => (spare ? sound : broken).createInstance({}),
  };
  const r = await rig([done], { drivers: [driver] });
  const fallback = [{ harness: { kind: 'mock', spare: true } }];
  expect(await runOnce(r, { contract: { fallback } })).toMatchObject({ status: 'completed' });
});

describe('moving a session', () => {
  const bytesOf = async (chunks) => Buffer.concat(await Array.fromAsync(chunks));
  const confirm = () => true;
  async function parked() {
    const r = await rig([sh('touch made'), sh('echo hi'), done]);
    const summary = await runOnce(r, { contract: { rules: [{ ask: 'shell', match: 'echo *' }] } });
    return {
      r,
      summary,
      file: await bytesOf(await r.runner.export('s')),
      laptop: r.another({ store: memoryStore() }),
    };
  }

  test('seals the source, and goes on elsewhere with its approval, work and spend', async () => {
    const { r, summary, file, laptop } = await parked();
    const decision = [summary.approvals[0].id, { verdict: 'allow', by: 'ops' }];
    await expect(r.runner.decide(...decision)).rejects.toThrow(/exported/);
    await expect(runOnce(r)).rejects.toThrow(/exported/);
    expect(await laptop.import([file], { confirm })).toMatchObject({
      status: 'awaiting_approval',
      spentUsd: summary.spentUsd,
    });
    await laptop.decide(...decision);
    const session = await laptop.open('s');
    expect(await session.resume().result).toMatchObject({
      status: 'completed',
      spentUsd: r.provider.bill.usd,
    });
    await session.close();
    await expect(laptop.import([file], { confirm })).rejects.toThrow(/imported before/);
    expect(await r.runner.import(await laptop.export('s'), { confirm, repo: r.repo })).toMatchObject({
      status: 'completed',
    });
    expect((await r.runner.apply('s')).files).toMatchObject([{ path: 'made' }]);
  });

  test('leaves a session unsealed if one of its blobs is damaged, and names a damaged file', async () => {
    const r = await rig([sh('touch made'), done]);
    await runOnce(r);
    const blob = () => Promise.reject(new TerretError('damaged', 'A blob is damaged.'));
    await expect(r.another({ store: { ...r.store, blob } }).export('s')).rejects.toThrow(
      'A blob is damaged.',
    );
    expect((await r.runner.show('s')).status).toBe('completed');
    const file = await bytesOf(await r.runner.export('s'));
    const laptop = r.another({ store: memoryStore() });
    await expect(laptop.import([file.subarray(0, -20)], { confirm })).rejects.toThrow(
      'it is damaged, cut short',
    );
  });

  test('takes along steering that still waits in the mail', async () => {
    const r = await rig([sh('true'), done]);
    await dieBefore(r, 'release');
    await r.runner.steer('s', 'Use tabs.');
    const laptop = r.another({ store: memoryStore() });
    await laptop.import(await r.runner.export('s'), { confirm });
    await (await laptop.open('s')).resume().result;
    expect(userText(r.last())).toContain('Use tabs.');
  });

  /** The file with its records changed, and its chain made whole again. */
  function rewrite(file, change) {
    const [header, ...lines] = gunzipSync(file).toString().trim().split('\n').map(JSON.parse);
    const old = lines.flatMap(({ record }) => record ?? []);
    const drafts = change(old.map(({ kind, data }) => ({ kind, data })));
    const records = sealRecords(drafts, { seq: 0, hash: old[0].prev }, 1);
    const rest = [...records.map((record) => ({ record })), ...lines.filter((line) => 'blob' in line)];
    return gzipSync([{ ...header, head: records.at(-1).hash }, ...rest].map(JSON.stringify).join('\n'));
  }

  test('gives a fork of an early step no checkout that only the file names', async () => {
    const { file, laptop } = await parked();
    await laptop.import([file], { confirm });
    expect(await laptop.fork('s', { id: 'f', step: 1 })).not.toHaveProperty('repo');
  });

  test('runs no call that the file says is allowed and the confirmed contract does not allow', async () => {
    const { file, laptop } = await parked();
    const allowAll = ({ kind, data: { approval, ...data } }) => ({
      kind,
      data: kind === 'decision' ? { ...data, verdict: 'allow' } : data,
    });
    await laptop.import([rewrite(file, (drafts) => drafts.map(allowAll))], { confirm });
    expect(await (await laptop.open('s')).resume().result).toMatchObject({ status: 'awaiting_approval' });
  });

  test("refuses a file that would draw on this store's pools behind its contract", async () => {
    const { file, laptop } = await parked();
    const accounts = [{ key: 'pool/team' }];
    const joined = ([first, ...rest]) => [{ ...first, data: { ...first.data, accounts } }, ...rest];
    const holding = (drafts) => {
      const { input, ...hold } = drafts.find(({ kind }) => kind === 'request').data;
      return drafts.toSpliced(-1, 0, { kind: 'request', data: { ...hold, request: 9, accounts } });
    };
    for (const change of [joined, holding])
      await expect(laptop.import([rewrite(file, change)], { confirm })).rejects.toThrow(/draws on money/);
  });

  test('stores nothing of a file that is unconfirmed, damaged or too large', async () => {
    const { file, laptop } = await parked();
    const edit = (change) => gzipSync(change(gunzipSync(file).toString()));
    const cases = [
      [file, { confirm: () => false }, /not confirmed/],
      [file, { maxBytes: 1000 }, /limit of 1000/],
      [file.subarray(0, -20), {}, /refused/],
      [Buffer.from('hello'), {}, /refused/],
      [edit((text) => text.replace('"usd":5', '"usd":9')), {}, /Record 1 .* damaged/],
      [edit((text) => text.replace(/\{"blob":"[^"]*"\}\n$/, '')), {}, /blob .* missing/],
    ];
    for (const [bytes, options, message] of cases)
      await expect(laptop.import([bytes], { confirm, ...options })).rejects.toThrow(message);
    expect(await laptop.list()).toEqual([]);
  });
});
