import type { EffectiveContract } from '@terret/protocol';
import { requireQuote } from './budget/cost.ts';
import { loadPrices } from './budget/rates.ts';

/** Throws `invalid_config`, with the line to add or mend, unless every model in the contract has a price. */
export async function assertPriced(contract: EffectiveContract): Promise<void> {
  const prices = await loadPrices(contract.prices);
  const models = [
    contract.model,
    ...(contract.models ?? []),
    ...(contract.fallback ?? []).map(({ model }) => model),
    ...Object.keys(contract.prices ?? {}),
  ];
  for (const model of models) if (model) requireQuote(prices, model);
}
