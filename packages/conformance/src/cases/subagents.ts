import { expect } from 'vitest';
import { type Line, resultOf, task } from '../model.ts';
import type { Stage } from '../stage.ts';
import { type Suite, until } from '../suite.ts';

/** The main thread's lines that start a subagent and wait for it. `waiting` is the call that lasts. */
function delegate(stage: Stage): { lines: Line[]; parent: string; waiting: string } {
  const { subagent } = stage.subject;
  if (!subagent) throw new Error('The driver declares subagents, so the suite needs the `subagent` option.');
  const start = stage.call(subagent.start(task));
  const { wait } = subagent;
  if (!wait) return { lines: [{ calls: [start] }], parent: start.id, waiting: start.id };
  const id = `${start.id}_wait`;
  const waits: Line = (request) => ({ calls: [{ ...wait(resultOf(request, start.id)), id }] });
  return { lines: [{ calls: [start] }, waits], parent: start.id, waiting: id };
}

export function subagents({ subject, can, shared, refuses }: Suite): void {
  if (!can.subagents) {
    refuses('subagents', { contract: { subagents: true } });
    return;
  }

  shared('a subagent is metered and gated, and its ask is denied when nobody answers', async (stage) => {
    const { lines, parent } = delegate(stage);
    const [allowed, denied, asked] = [
      stage.shell('touch by-subagent'),
      stage.shell('touch denied-2'),
      stage.shell('touch asked-2'),
    ];
    stage.model.lines.subagent = [{ calls: [allowed, denied, asked] }, { text: 'SUBAGENT-REPORT' }];
    const [before, billed] = [stage.session.summary, stage.provider.bill.usd];
    const { spentUsd, steps, denials } = await stage.turn('Delegate.', [...lines]);

    expect(spentUsd - before.spentUsd).toBeCloseTo(stage.provider.bill.usd - billed, 8);
    expect(steps - before.steps).toBe(lines.length + 1);
    expect((await stage.records('request')).filter(({ thread }) => thread === 'subagent')).toHaveLength(2);
    expect(denials).toMatchObject([
      { call: denied.id },
      { call: asked.id, reason: expect.stringContaining('nobody answered') },
    ]);
    expect((await stage.changedFiles()).filter((path) => /^(by-subagent|\w+-2)$/.test(path))).toEqual([
      'by-subagent',
    ]);
    const told = stage.model.seen.subagent.slice(-1).map((request) => resultOf(request, denied.id));
    expect(told).toEqual([expect.stringMatching(/denied.*touch denied\*/)]);
    expect(JSON.stringify(stage.model.last.messages).includes('SUBAGENT-REPORT')).toBe(true);
    const named = (await stage.records('parent')).filter(({ call }) => call === allowed.id);
    expect(named).toEqual(subject.subagent?.namesParent ? [{ call: allowed.id, parent }] : []);
  });

  shared("a crash ends a subagent, and the parent's call is reported as interrupted", async (stage) => {
    const { lines, waiting } = delegate(stage);
    stage.model.lines.subagent = [
      { calls: [stage.shell(`sh -c 'sleep 600; : ${stage.mark}-child'`)] },
      { fault: 'silence' },
    ];
    const dying = stage.begin('Delegate.', lines);
    await until(async () => {
      expect((await stage.records('release')).flatMap(({ calls }) => calls)).toContain(waiting);
      expect(stage.processes('-child')).toBeGreaterThan(0);
    });
    stage.dieBefore('message');
    await expect(stage.session.steer('Any write will do.')).rejects.toMatchObject({ code: 'store_failed' });
    await expect(dying).rejects.toMatchObject({ code: 'store_failed' });
    await stage.reopen();
    expect(stage.processes()).toBe(0);

    const asked = stage.model.seen.subagent.length;
    const { unknownCalls } = await stage.completes(stage.session.resume().result);
    expect(unknownCalls).toMatchObject([{ call: waiting }]);
    expect(resultOf(stage.model.last, waiting)).toContain('interrupted');
    expect(stage.model.seen.subagent).toHaveLength(asked);
  });
}
