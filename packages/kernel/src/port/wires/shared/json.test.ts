import { expect, test } from 'vitest';
import { isSameJson } from './json.ts';

test('two JSON values are the same exactly when their texts are', () => {
  const leaves = ['null', '0', '1', '"1"', '""', 'false', '[]', '{}'];
  const texts = leaves.flatMap((it) => [
    ...[it, `[${it}]`, `[${it},1]`, `{"0":${it}}`, `{"a":${it}}`, `{"__proto__":${it}}`],
    ...[`{"a":[${it}],"b":1}`, `{"b":1,"a":[${it}]}`],
  ]);
  const wrong = texts.flatMap((a) =>
    texts.filter((b) => isSameJson(JSON.parse(a), JSON.parse(b)) !== (a === b)),
  );
  expect(wrong).toEqual([]);
});
