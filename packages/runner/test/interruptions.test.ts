import { TerretError } from '@terret/protocol';
import { mockDriver } from '@terret/testkit';
import { expect, test } from 'vitest';
import { counter, done, dyingStore, rig, runOnce, sh, userText, wrapSessions } from './rig.ts';

const asking = { rules: [{ ask: 'shell', match: 'echo *' }] };
const allow = { verdict: 'allow', by: 'ops' };

test('a harness that never finishes opening cannot keep the turn from ending, and is closed if it does', async () => {
  const [reached, opened] = [Promise.withResolvers(), Promise.withResolvers()];
  let closed = false;
  const open = () => {
    reached.resolve();
    return opened.promise;
  };
  const r = await rig([done], { drivers: [{ ...mockDriver(), createInstance: () => ({ open }) }] });
  const session = await r.runner.open('s', { repo: r.repo });
  const turn = session.send('go');
  await reached.promise;
  void session.cancel();
  try {
    await expect.poll(() => session.summary.status).toBe('cancelled');
  } finally {
    opened.resolve({ close: async () => (closed = true) });
  }
  await turn.result;
  await expect.poll(() => closed).toBe(true);
});

test('a harness that never finishes closing does not keep its sandbox, or lose its work', async () => {
  const stuck = Promise.withResolvers();
  const driver = wrapSessions(mockDriver(), () => ({ close: () => stuck.promise }));
  const r = await rig([sh('touch made; sleep 600')], { drivers: [driver] });
  const session = await r.runner.open('s', { repo: r.repo, contract: { check: 'true' } });
  session.send('go');
  await expect.poll(() => r.records('s', 'release')).toHaveLength(1);
  void session.close();
  try {
    await expect.poll(() => session.summary.status).toBe('paused');
  } finally {
    stuck.resolve();
  }
  expect(await r.records('s', 'checkpoint')).toHaveLength(2);
});

test('a harness that dies during an ask takes its question with it, and leaves the next launch alone', async () => {
  const effect = counter();
  const death = Promise.withResolvers();
  let launches = 0;
  const driver = wrapSessions(mockDriver(), (session) =>
    ++launches === 1 ? { runTurn: (turn) => Promise.race([session.runTurn(turn), death.promise]) } : {},
  );
  const r = await rig([sh(effect.bump), done], { drivers: [driver] });
  const signals = [];
  const withdrawn = [];
  const onApproval = async (_approval, signal) => {
    if (signals.push(signal) > 1) {
      withdrawn.push(signals[0].aborted);
      return allow;
    }
    death.reject(new TerretError('harness_crashed', 'It died.'));
    return new Promise(() => {});
  };
  expect(await runOnce(r, { contract: asking, onApproval })).toMatchObject({ status: 'completed' });
  expect([withdrawn, launches, effect.count()]).toEqual([[true], 2, 1]);
});

test("a verdict that comes after its harness died does not stop the next one's call", async () => {
  const [death, late] = [Promise.withResolvers(), Promise.withResolvers()];
  let [launches, judged] = [0, 0];
  const misbehave = async ({ at }) => {
    if (at !== 'call') return;
    late.resolve({ verdict: 'allow' });
    await new Promise(setImmediate);
  };
  const driver = wrapSessions(mockDriver({ misbehave }), (session) =>
    ++launches === 1 ? { runTurn: (turn) => Promise.race([session.runTurn(turn), death.promise]) } : {},
  );
  const decide = () => {
    if (++judged > 1) return { verdict: 'allow' };
    death.reject(new TerretError('harness_crashed', 'It died.'));
    return late.promise;
  };
  const r = await rig([sh('true'), done], { drivers: [driver], decide });
  expect(await runOnce(r)).toMatchObject({ status: 'completed', unknownCalls: [] });
  expect(launches).toBe(2);
});

test('steering at once after a prompt on a reopened session makes one instance, and is delivered', async () => {
  const driver = mockDriver();
  let live = 0;
  const createInstance = (config) => {
    live++;
    return { ...driver.createInstance(config), dispose: async () => void live-- };
  };
  const r = await rig([done], { drivers: [{ ...driver, createInstance }] });
  await runOnce(r);
  const session = await r.runner.open('s');
  await Promise.all([session.send('more').result, session.steer('Use tabs.')]);
  await session.close();
  expect(userText(r.last())).toContain('Use tabs.');
  expect(live).toBe(0);
});

test('closing the runner ends a session that is still opening', async () => {
  const r = await rig([done]);
  const opening = r.runner.open('s', { repo: r.repo }).catch((error) => error);
  await r.runner.close();
  expect(await opening).toMatchObject({ code: 'session_closed' });
  expect((await r.store.describe('s')).holder).toBeUndefined();
});

test('a plain command whose changes a crash lost is not reported as completed', async () => {
  const r = await rig([]);
  const dying = r.another({ store: dyingStore(r.store, ([kind]) => kind === 'checkpoint') });
  const session = await dying.open('s', { repo: r.repo, harness: false });
  await expect(session.exec('touch made').result).rejects.toThrow();
  await dying.close();
  expect(await (await r.runner.open('s')).resume().result).toMatchObject({ status: 'failed' });
});

test('a pause just after the turn was sent back does not wait out its drain', async () => {
  const misbehave = ({ at, step }) =>
    void (at === 'request' && step === 1 && session.pause({ drainMs: 600_000 }));
  const r = await rig([done], { drivers: [mockDriver({ misbehave })] });
  const session = await r.runner.open('s', { repo: r.repo, contract: { check: 'false' } });
  session.send('go');
  await expect.poll(() => session.summary.status).toBe('paused');
});
