import { expect } from 'vitest';
import { type Line, userText } from '../model.ts';
import type { Stage } from '../stage.ts';
import { expectToExtend, type Suite } from '../suite.ts';

/** Harnesses keep their latest exchanges as they are. This puts `fact` well behind those. */
async function bury(stage: Stage, fact: string): Promise<void> {
  await stage.turn('Remember this.', [{ text: `Noted: ${fact}.` }]);
  for (const word of ['one ', 'two ', 'six ']) await stage.turn('Go on.', [{ text: word.repeat(12_000) }]);
}

function expectSummaryInPlaceOf(stage: Stage, fact: string): void {
  const { model } = stage;
  expect(
    model.seen.compaction.some(({ body }) => JSON.stringify(body).includes(fact)),
    'the summariser saw the fact',
  ).toBe(true);
  expect(JSON.stringify(model.last.messages).includes(model.summary), 'the summary is sent').toBe(true);
  expect(JSON.stringify(model.last.messages).includes(fact), 'what it replaces is sent').toBe(false);
}

export function compaction({ subject, can, shared }: Suite): void {
  const { compactsAt } = subject;

  if (can.compaction) {
    shared('a manual compaction replaces the conversation, also once it is reopened', async (stage) => {
      await bury(stage, 'FIRST-FACT');
      await stage.session.compact();
      expect((await stage.records('compaction')).at(-1)).toMatchObject({
        manual: true,
        summary: expect.stringContaining(stage.model.summary),
      });
      await stage.reopen();
      await stage.turn('What now?', [{ calls: [stage.shell('true')] }]);
      expectSummaryInPlaceOf(stage, 'FIRST-FACT');
    });

    shared("a compaction's instructions reach the summariser, or are refused by name", async (stage) => {
      await stage.turn('Hello.');
      const outcome = await stage.session.compact({ instructions: 'KEEP-DATES' }).then(
        () => stage.model.seen.compaction.some(({ body }) => JSON.stringify(body).includes('KEEP-DATES')),
        (error) => (error.code === 'capability_unsupported' && /instructions/.test(error.message)) || error,
      );
      expect(outcome).toBe(true);
      await stage.turn('AFTERWARDS');
      expect(userText(stage.model.last).match(/AFTERWARDS/g)).toHaveLength(1);
    });
  } else {
    shared('manual compaction, which is not declared, is refused by name', async (stage) => {
      await stage.turn('Hello.');
      await expect(stage.session.compact()).rejects.toMatchObject({
        code: 'capability_unsupported',
        message: expect.stringContaining('compaction'),
      });
    });
  }

  if (compactsAt === undefined) return;
  shared("the harness's own compaction is logged, and a reopened session extends it", async (stage) => {
    await bury(stage, 'SECOND-FACT');
    const logged = (await stage.records('compaction')).length;
    const summaries = stage.model.seen.compaction.length;
    // Some harnesses compact between steps, and some only between turns.
    const full: Line = () => ({
      text: 'Nearly full.',
      ...(stage.model.seen.compaction.length === summaries && { usage: { input: compactsAt } }),
    });
    await stage.turn('Fill it.', [{ calls: [stage.shell('true')], usage: { input: compactsAt } }, full]);
    await stage.turn('STILL-HERE');
    expect((await stage.records('compaction')).slice(logged)).toMatchObject([{ manual: false }]);
    expectSummaryInPlaceOf(stage, 'SECOND-FACT');
    const before = stage.model.last;
    expect(userText(before).match(/STILL-HERE/g)).toHaveLength(1);
    await stage.reopen();
    await stage.turn('What now?');
    expectToExtend(stage.model.last, before);
  });
}
