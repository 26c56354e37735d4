import type { ScriptedCall } from '@terret/testkit';
import { expect } from 'vitest';
import { longText, lookup, pixel } from '../fixtures.ts';
import { resultOf } from '../model.ts';
import { configured } from '../stage.ts';
import type { Suite } from '../suite.ts';

export function hostTools({ subject, can, shared, apart, refuses }: Suite): void {
  const name = configured(subject).hostToolName?.(lookup.name) ?? lookup.name;
  const ask = (key: string): ScriptedCall => ({ name, input: { key } });

  if (can.hostTools) {
    shared(
      "each call runs once, under the model's own id, and a failure reaches the model",
      async (stage) => {
        const [a, b, bad] = [stage.call(ask('a')), stage.call(ask('b')), stage.call(ask('missing'))];
        await stage.turn('Look them up.', [{ calls: [a, b, bad] }]);
        expect(resultOf(stage.model.last, a.id)).toContain(`a for ${a.id}`);
        expect(resultOf(stage.model.last, b.id)).toContain(`b for ${b.id}`);
        expect(resultOf(stage.model.last, bad.id)).toContain('NO-SUCH-KEY');
        const claims = (await stage.records('claim')).slice(-3).map(({ call }) => call);
        expect(new Set(claims)).toEqual(new Set([a.id, b.id, bad.id]));
      },
    );

    shared('an image, and a text of 120,000 characters, reach the model whole', async (stage) => {
      const long = stage.call(ask('long'));
      await stage.turn('Look them up.', [{ calls: [long, stage.call(ask('image'))] }]);
      expect(resultOf(stage.model.last, long.id).includes(longText), 'the whole text').toBe(true);
      const parts = stage.model.last.messages.flatMap(({ parts }): unknown[] =>
        parts.flatMap((part): unknown[] => (part.type === 'result' ? part.content : [part])),
      );
      expect(
        parts.some((part) => Object(part).data === pixel.data),
        'the image',
      ).toBe(true);
    });
  } else refuses('host tools', { tools: [lookup] });

  if (can.onlyHostTools) {
    apart("a session can have the host's tools and no others", async (stage) => {
      await stage.start({ contract: { builtinTools: false }, tools: [lookup] });
      const call = stage.call(ask('a'));
      await stage.turn('Look it up.', [{ calls: [call] }]);
      const { toolNames } = stage.model.last;
      expect(toolNames).toEqual([name]);
      expect(resultOf(stage.model.last, call.id)).toContain(`a for ${call.id}`);
    });
  } else refuses('builtinTools: false', { contract: { builtinTools: false } });
}
