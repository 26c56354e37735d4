import TypeBox from 'typebox';
import { expect, test } from 'vitest';
import { Type } from './type.ts';

const sample = (T: typeof Type, Outer = T) => {
  const text = T.String({ minLength: 1 });
  return Outer.Object(
    {
      text,
      maybe: T.Optional(text),
      list: T.Array(T.Union([T.Null(), T.Boolean(), T.Number({ minimum: 0 })], { title: 'u' }), {
        maxItems: 2,
      }),
      choice: T.Enum(['a', 'b'], { title: 'e' }),
      constants: T.Union([T.Literal('a'), T.Literal(1), T.Literal(true)]),
      map: T.Record(T.String(), T.Unknown(), { propertyNames: text }),
      loose: T.Unsafe(T.Object({ count: T.Optional(T.Integer()) })),
    },
    { additionalProperties: false },
  );
};

test('the builders make the JSON that TypeBox makes, alone or inside its schemas', () => {
  expect(JSON.stringify(sample(Type))).toBe(JSON.stringify(sample(TypeBox)));
  expect(JSON.stringify(sample(Type, TypeBox))).toBe(JSON.stringify(sample(TypeBox)));
});
