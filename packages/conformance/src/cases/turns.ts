import { expect } from 'vitest';
import { resultOf, userText } from '../model.ts';
import { expectToExtend, latch, type Suite, until } from '../suite.ts';

export function turns({ shared, can }: Suite): void {
  shared('opening the harness sends no request, and gives a session as declared', async (stage) => {
    const sent = stage.provider.requests.length;
    await stage.session.warm();
    expect(stage.provider.requests).toHaveLength(sent);
    expect(stage.launch.session?.compact !== undefined, 'it has `compact`').toBe(can.compaction);
  });

  shared("a turn runs a command, reports the changed file, and books the provider's bill", async (stage) => {
    const call = stage.shell('echo made | tee made.txt');
    stage.model.lines.main = [{ text: 'Looking.', calls: [call] }, { text: 'Finished.' }];
    const [spent, billed] = [stage.session.summary.spentUsd, stage.provider.bill.usd];
    const turn = stage.session.send('Make a file.');
    const events = await Array.fromAsync(turn);
    const { text, spentUsd } = await stage.completes(turn.result);
    expect(text).toBe('Finished.');
    expect(resultOf(stage.model.last, call.id)).toContain('made');
    expect(spentUsd - spent).toBeCloseTo(stage.provider.bill.usd - billed, 8);
    const shown = events.map((event) =>
      event.kind === 'text' ? event.text : event.kind === 'response' ? '|' : '',
    );
    expect(shown.join(''), 'each text comes before its response').toMatch(/Looking\.\|+Finished\.\|/);
    const changes = events.flatMap((event) =>
      event.kind === 'checkpoint' ? event.data.snapshot.changes : [],
    );
    expect(changes).toMatchObject([{ path: 'made.txt', change: 'added' }]);
  });

  shared('a further turn goes to the live harness, and extends the conversation', async (stage) => {
    await stage.turn('One.');
    const [launch, before] = [stage.launch, stage.model.last];
    await stage.turn('Two.');
    expect(stage.launch === launch, 'the same launch').toBe(true);
    expectToExtend(stage.model.last, before);
  });

  shared('a prompt arrives verbatim: no command in it runs, and no file is inlined', async (stage) => {
    for (const prompt of ['/clear', '!touch ran', 'See @private.txt,\n\n  "名前" 🙂 $HOME `id` \\n']) {
      await stage.turn(prompt);
      expect(userText(stage.model.last)).toContain(prompt);
    }
    expect(JSON.stringify(stage.model.last.body).includes('NEVER-READ')).toBe(false);
    expect(await stage.changedFiles()).not.toContain('ran');
  });

  shared("the contract's and the repository's instructions reach the model, once each", async (stage) => {
    await stage.turn('Hello.');
    const found = JSON.stringify(stage.model.last.body).match(/(CONTRACT|REPOSITORY)-RULES/g);
    expect(found).toEqual(['CONTRACT-RULES', 'REPOSITORY-RULES']);
  });

  shared('a result is logged while the rest of its batch still runs', async (stage) => {
    const [quick, slow] = [stage.shell('echo QUICK'), latch(stage)];
    const result = stage.begin('Run both.', [{ calls: [quick, slow.call] }]);
    await slow.begun();
    await until(async () => {
      const logged = (await stage.records('result')).filter(({ call }) =>
        [quick.id, slow.call.id].includes(call),
      );
      expect(logged).toMatchObject([
        { call: quick.id, text: expect.stringContaining('QUICK'), isError: false },
      ]);
    });
    await slow.letGo();
    await stage.completes(result);
  });

  shared('steering reaches the next request, and stays in the conversation', async (stage) => {
    const slow = latch(stage);
    const result = stage.begin('Work.', [{ calls: [slow.call] }]);
    await slow.begun();
    await stage.session.steer('STEERED');
    await slow.letGo();
    await stage.completes(result);
    const steered = stage.model.last;
    expect(userText(steered).match(/STEERED/g)).toHaveLength(1);
    await stage.turn('Next.');
    expectToExtend(stage.model.last, steered);
  });

  shared('an answer that misses its schema is sent back', async (stage) => {
    const outputSchema = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] };
    const { output } = await stage.turn('Count.', [{ text: 'Three.' }, { text: '{"n":3}' }], {
      outputSchema,
    });
    expect(output).toEqual({ n: 3 });
    expect(userText(stage.model.last)).toContain('does not fit');
  });
}
