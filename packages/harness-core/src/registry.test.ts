import { expect, test } from 'vitest';
import { z } from 'zod';
import type { Driver } from './driver.ts';
import { createRegistry } from './registry.ts';
import type { Sandbox } from './sandbox.ts';

const configSchema: z.ZodType = z.strictObject({ retries: z.int().default(2) });
const driver = { kind: 'one', configSchema } as Driver;
const sandbox = { providerId: 'box', configSchema } as Sandbox;
const registry = createRegistry({ drivers: [driver], sandboxes: [sandbox] });
const refusal = (message: RegExp) =>
  expect.objectContaining({ code: 'invalid_config', message: expect.stringMatching(message) });

test('a choice gives its entry, and its options decoded with their defaults', () => {
  expect(registry.driver({ kind: 'one' })).toEqual({ driver, config: { retries: 2 } });
  expect(registry.sandbox({ kind: 'box', retries: 5 })).toEqual({ sandbox, config: { retries: 5 } });
});

test('an unknown kind is refused with the known ones', () => {
  expect(() => registry.driver({ kind: 'constructor' })).toThrow(refusal(/harness "constructor".*one/));
  expect(() => registry.sandbox({ kind: 'one' })).toThrow(refusal(/sandbox "one".*box/));
});

test('a bad or misspelt option is refused by its key', () => {
  expect(() => registry.driver({ kind: 'one', retries: 'many' })).toThrow(refusal(/"one": retries: /));
  expect(() => registry.sandbox({ kind: 'box', retrys: 1 })).toThrow(refusal(/retrys/));
});

test('a kind cannot be registered twice', () => {
  expect(() => createRegistry({ drivers: [driver, driver], sandboxes: [] })).toThrow(refusal(/twice/));
});
