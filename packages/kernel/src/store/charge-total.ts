import type { Charge, ChargeTotal } from './store.ts';

export const usageKinds = ['input', 'cacheRead', 'cacheWrite', 'output'] as const;

/** One line of the ledger, as a total of one request. */
export function totalOf(charge: Charge): ChargeTotal {
  const { session, time, model, label, repo, profile, accounts, estimate, nano, usage } = charge;
  return {
    ...{ session, day: time.slice(0, 'YYYY-MM-DD'.length), model, label, repo, profile, estimate },
    pools: accounts.flatMap(({ key }) => (key.startsWith('pool/') ? key : [])),
    ...{ requests: 1, nano, usage: { input: 0, cacheRead: 0, cacheWrite: 0, output: 0, ...usage } },
  };
}

/** The first total, with the amounts of the second added. */
export function addTotal(total: ChargeTotal, other: ChargeTotal | undefined): ChargeTotal {
  if (!other) return total;
  const usage = { ...total.usage };
  for (const count of usageKinds) usage[count] += other.usage[count];
  return { ...total, requests: total.requests + other.requests, nano: total.nano + other.nano, usage };
}
