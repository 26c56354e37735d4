import { expect, it } from 'vitest';
import { resolveContract, splitModel } from './resolve-contract.ts';

it('caps a contract that names no budget', () => {
  expect(resolveContract().budget.usd).toBe(5);
  expect(resolveContract({ budget: { requests: 3 } }).budget).toMatchObject({ usd: 5, requests: 3 });
  expect(resolveContract({ budget: 0 }).budget.usd).toBe(0);
});

it('spells out shorthands, into a contract that resolves to itself', () => {
  const contract = resolveContract({ harness: 'pi', setup: 'npm ci', check: 'npm test', env: { CI: true } });
  expect(contract).toMatchObject({
    harness: { kind: 'pi' },
    setup: { run: 'npm ci' },
    check: { run: 'npm test', retries: 2 },
    env: { CI: 'true' },
  });
  expect(resolveContract(contract)).toEqual(contract);
});

it('keeps the pools under a higher total, and a key under an undefined one', () => {
  const pools = [{ name: 'team', usd: 50 }];
  const contract = resolveContract(
    { budget: { usd: 1, pools }, timeout: '2m' },
    { budget: '$3', timeout: undefined },
  );
  expect(contract).toMatchObject({ budget: { usd: 3, pools }, timeout: '2m' });
});

it.each([-1, Number.NaN, Infinity, '', '1,000', { usd: null }])('refuses the budget %o', (budget) => {
  expect(() => resolveContract({ budget })).toThrow(/^contract: budget(\.usd)? must be dollars/);
});

it("splits a gateway's model at the first slash", () => {
  expect(splitModel('gateway/openai/gpt-5.5')).toEqual({ provider: 'gateway', id: 'openai/gpt-5.5' });
});
