import { mockDriver } from '@terret/testkit';
import { expect, test } from 'vitest';
import { counter, done, resultTexts, rig, runOnce, sh, userText, wrapSessions } from './rig.ts';

const asksForSummary = (request) => /Summarise/.test(userText(request));
const summarising = (replies) => (request) =>
  asksForSummary(request) ? { text: 'THE-SUMMARY' } : replies.shift();

test.each([
  ['keeps', (prompt) => prompt],
  ['swallows', () => 'Go on.'],
])(
  'an approved call still runs if the reopened harness first compacts, and %s its prompt',
  async (_name, reword) => {
    const effect = counter();
    let launches = 0;
    const driver = wrapSessions(mockDriver(), (session) => ({
      async runTurn(turn) {
        if (++launches === 1) return session.runTurn(turn);
        await session.compact(turn);
        return session.runTurn({ ...turn, prompt: reword(turn.prompt) });
      },
    }));
    const r = await rig(summarising([sh('true'), sh(`${effect.bump}; echo ran`), done]), {
      drivers: [driver],
    });
    const { approvals } = await runOnce(r, { contract: { rules: [{ ask: 'shell', match: 'echo *' }] } });
    await r.runner.decide(approvals[0].id, { verdict: 'allow', by: 'ops' });
    expect(await runOnce(r)).toMatchObject({ status: 'completed', steps: 3 });
    expect(userText(r.last())).toContain('THE-SUMMARY');
    expect([effect.count(), resultTexts(r.last())]).toEqual([1, ['ran\n']]);
  },
);

test('steering survives a compaction that follows the refusal of the request that carried it', async () => {
  const misbehave = async ({ at }) => void (at === 'call' && (await handle.steer('Use tabs.')));
  const driver = wrapSessions(mockDriver({ misbehave }), (session) => ({
    runTurn: (turn) =>
      session.runTurn(turn).catch(async () => {
        await session.compact(turn);
        await session.runTurn({ ...turn, prompt: 'Go on.' });
      }),
  }));
  const overflow = { error: { status: 400, message: 'prompt is too long' } };
  const r = await rig(summarising([sh('true'), overflow, done]), { drivers: [driver] });
  const handle = await r.runner.open('s', { repo: r.repo });
  expect(await handle.send('go').result).toMatchObject({ status: 'completed' });
  expect(r.provider.requests.slice(2).map(userText).join()).toContain('Use tabs.');
});

test('a fork at a step has neither the compaction nor the steering that followed it', async () => {
  const misbehave = async ({ at, step }) =>
    void (at === 'call' && step === 1 && (await handle.steer('Use tabs.')));
  const r = await rig(summarising([sh('echo one'), sh('echo two | tee made'), done, done, done]), {
    drivers: [mockDriver({ misbehave, compactWhen: ({ step }) => step === 2 })],
  });
  const handle = await r.runner.open('s', { repo: r.repo });
  await handle.send('go').result;
  async function forkAt(step) {
    await r.runner.fork('s', { id: `f${step}`, step });
    await (await r.runner.open(`f${step}`)).send('next').result;
    return [resultTexts(r.last()), userText(r.last()).includes('Use tabs.')];
  }
  expect(await forkAt(1)).toEqual([['one\n'], false]);
  expect(await forkAt(2)).toEqual([['one\n', 'two\n'], true]);
  expect((await r.runner.diff('f2')).files).toMatchObject([{ path: 'made' }]);
});
