import { expect, it } from 'vitest';
import * as log from '../../test/sample-log.ts';
import { findProblem } from '../validate.ts';
import { buildReceipt } from './build.ts';
import { Receipt } from './receipt.ts';

const receiptOf = (...drafts) => buildReceipt(log.seal(drafts));

it('tells what a run did, and nothing that was said in it', () => {
  const receipt = receiptOf(...log.job);
  expect(receipt).toMatchObject({
    status: 'completed',
    trees: { before: 'base', after: 'end' },
    attempts: [{ epoch: 1, host: 'ci' }],
    terms: [
      {
        contract: log.contract,
        launches: [{ version: '1.2.3', isolation: 'namespace', secrets: ['TOKEN'] }],
        hosts: [{ host: 'a.example.com', count: 2 }],
        peakUsd: 0.5,
      },
    ],
    calls: [
      { call: 'c1', outcome: 'ok', decisions: [{ verdict: 'ask' }, { verdict: 'allow', by: 'reviewer' }] },
      { call: 'c2', outcome: 'not_run', releases: [] },
    ],
    spentUsd: 0.1,
    usage: { input: 1, cacheRead: 2, cacheWrite: 3, output: 4 },
  });
  expect(JSON.stringify(receipt)).not.toContain('private');
});

it('gives a valid receipt wherever a crash cuts the log, with what is then unknown', () => {
  const receipts = log.job.map((_, end) => receiptOf(...log.job.slice(0, end + 1)));
  expect(receipts.flatMap((receipt) => findProblem(Receipt, receipt) ?? [])).toEqual([]);
  const after = (kind) => receipts[log.job.findIndex((draft) => draft.kind === kind)];
  expect(after('session').status).toBe('idle');
  expect(after('request')).toMatchObject({ status: 'unfinished', spentUsd: 0, heldUsd: 0.5 });
  expect(after('release').unknownCalls).toEqual(['c1']);
});

it('keeps a cut request apart from known spend, and reopens a failed turn that is resumed', () => {
  const cut = [log.request({ request: 2 }), log.response({ request: 2, costNano: 5e8, estimate: true })];
  const failed = [
    ...log.job.slice(0, -1),
    ...cut,
    log.stop({ status: 'failed', error: { code: 'timeout' } }),
  ];
  expect(receiptOf(...failed)).toMatchObject({
    spentUsd: 0.6,
    estimatedUsd: 0.5,
    turns: [{ error: 'timeout' }],
  });
  const [turn] = receiptOf(...failed, { kind: 'resume', data: { turn: 1 } }).turns;
  expect([turn.status, turn.error]).toEqual(['unfinished', undefined]);
});

it('tells calls apart when a model reuses an id', () => {
  const again = [
    log.response({ request: 2, reply: log.reply('c1') }),
    log.decision({ request: 2 }),
    log.release({ request: 2 }),
  ];
  const { calls } = receiptOf(...log.job, ...again, log.result({ unknown: true }));
  expect(calls.map(({ outcome }) => outcome)).toEqual(['ok', 'not_run', 'unknown']);
});

it("names a fork's origin, and takes its trees from what it inherited", () => {
  const origin = { session: 'first', step: 1, hash: 'a'.repeat(64) };
  const checkpoints = ['base', 'forked'].map((tree, step) => ({ step, snapshot: log.snapshot(tree) }));
  const receipt = receiptOf(log.session({ origin }), {
    kind: 'inherit',
    data: { step: 1, history: [], checkpoints },
  });
  expect(receipt).toMatchObject({
    origin,
    trees: { before: 'base', after: 'forked' },
    calls: [],
    spentUsd: 0,
  });
});

it('records a plain command without its output', () => {
  const ran = { purpose: 'exec', command: 'make', exitCode: 2 };
  const command = { kind: 'command', data: { ...ran, output: 'private' } };
  expect(receiptOf(log.session(), log.turn({ exec: true }), command).commands).toEqual([ran]);
});

it('refuses a log that is empty or broken', () => {
  expect(() => buildReceipt([])).toThrow('does not start');
  expect(() => buildReceipt(log.seal(log.job).toSpliced(3, 1))).toThrow('Record 4 of session job is missing');
});
