import { expect } from 'vitest';
import { resultOf, userText } from '../model.ts';
import { expectToExtend, type Suite } from '../suite.ts';

export function recovery({ shared }: Suite): void {
  shared(
    "a reopened session has its files, extends its last request and hits the provider's cache",
    async (stage) => {
      await stage.turn('Write it down.', [
        { reasoning: 'A file will do.', calls: [stage.shell('echo KEPT > kept')] },
      ]);
      const [before, sent] = [stage.model.last, stage.model.seen.main.length];
      await stage.reopen();
      const read = stage.shell('cat kept');
      await stage.turn('Read it back.', [{ calls: [read] }]);
      const [first = before, second = before] = stage.model.seen.main.slice(sent);
      expectToExtend(first, before);
      expectToExtend(second, first);
      expect(userText(second).match(/Read it back/g)).toHaveLength(1);
      expect(resultOf(second, read.id)).toContain('KEPT');
    },
  );

  shared(
    'a response that a crash left unreleased is not bought again, and its call runs once',
    async (stage) => {
      const call = stage.shell('echo once >> count; echo "ran $(grep -c once count) time"');
      stage.dieBefore('release');
      await expect(stage.begin('Count.', [{ text: 'Counting.', calls: [call] }])).rejects.toMatchObject({
        code: 'store_failed',
      });
      const [before, sent] = [stage.model.last, stage.provider.requests.length];
      await stage.reopen();
      const { unknownCalls } = await stage.completes(stage.session.resume().result);
      expect(unknownCalls).toEqual([]);
      expect(stage.provider.requests.length - sent, 'requests bought').toBe(1);
      expect(resultOf(stage.model.last, call.id)).toContain('ran 1 time');
      expectToExtend(stage.model.last, before);
    },
  );
}
