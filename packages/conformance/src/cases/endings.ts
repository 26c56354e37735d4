import { expect } from 'vitest';
import { resultOf, userText } from '../model.ts';
import { ampleUsd } from '../stage.ts';
import { latch, type Suite } from '../suite.ts';

export function endings({ shared }: Suite): void {
  shared(
    'an abort ends the turn and every process, and the next turn hears of the cut call',
    async (stage) => {
      const slow = latch(stage);
      const abort = new AbortController();
      const result = stage.begin('Work.', [{ calls: [slow.call] }], { signal: abort.signal });
      await slow.begun();
      expect(stage.processes()).toBeGreaterThan(0);
      abort.abort();
      expect(await result).toMatchObject({ status: 'cancelled' });
      await expect(stage.launch.lastTurn).rejects.toMatchObject({ code: 'aborted' });
      expect(stage.launch.leftAtClose, 'processes that `close` left').toBe(0);
      expect(stage.processes()).toBe(0);
      await stage.turn('What happened?');
      expect(resultOf(stage.model.last, slow.call.id)).toContain('interrupted');
    },
  );

  shared(
    'a spent budget stops the turn with nothing sent or retried, and a higher one goes on',
    async (stage) => {
      const { spentUsd } = await stage.turn('Hello.');
      await stage.session.resume({ budgetUsd: spentUsd }).result;
      const [sent, launches] = [stage.provider.requests.length, stage.launches.length];
      expect(await stage.begin('TOO-DEAR')).toMatchObject({ status: 'budget_exhausted', spentUsd });
      expect([stage.provider.requests.length, stage.launches.length]).toEqual([sent, launches]);
      await stage.completes(stage.session.resume({ budgetUsd: ampleUsd }).result);
      expect(userText(stage.model.last).match(/TOO-DEAR/g)).toHaveLength(1);
    },
  );

  shared("a provider's error fails the turn with the provider's message", async (stage) => {
    const error = { status: 400, message: 'THE-REASON' };
    expect(await stage.begin('Hello.', Array(20).fill({ error }))).toMatchObject({
      status: 'failed',
      error: { code: 'provider_error', status: 400, message: expect.stringContaining('THE-REASON') },
    });
    await expect(stage.launch.lastTurn).rejects.toMatchObject({ code: 'provider_error' });
  });

  shared('closing leaves no process, and can be repeated', async (stage) => {
    if (stage.launches.length === 0) await stage.session.warm();
    await stage.reopen();
    for (const { session } of stage.launches) await session?.close();
    expect(stage.launches.map(({ leftAtClose }) => leftAtClose)).toEqual(stage.launches.map(() => 0));
    expect(stage.processes()).toBe(0);
  });
}
