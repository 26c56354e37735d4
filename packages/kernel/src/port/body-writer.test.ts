import { expect, test } from 'vitest';
import { bodyWriter } from './body-writer.ts';

test('each body of a changing conversation is written as JSON.stringify writes it', () => {
  let seed = 3;
  const below = (limit) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % limit;
  };
  const leaves = [null, undefined, 0, 1, '1', '', 'é"\n\ud800😀', true];
  const some = (depth) => {
    const kind = depth > 0 ? below(3) : 0;
    if (kind === 0) return leaves[below(leaves.length)];
    const members = Array.from({ length: below(3) }, () => some(depth - 1));
    return kind === 1 ? members : Object.fromEntries(members.map((it) => [['a', 'b', '"'][below(3)], it]));
  };
  const write = bodyWriter();
  const messages = [];
  for (let round = 0; round < 3000; round++) {
    const at = below(messages.length + 1);
    const [old, change] = [messages[at], below(5)];
    if (change === 0) messages.splice(at, 2);
    else if (change === 1 && old?.constructor === Object) old.a = some(1);
    else if (change === 2 && old?.constructor === Object)
      messages[at] = Object.fromEntries(Object.entries(old).reverse());
    else messages[at] = some(2);
    const body = { first: some(1), messages, tools: some(2) };
    expect(write(body).toString()).toBe(JSON.stringify(body));
  }
  expect(write({}).toString()).toBe('{}');
});
