import type { Registry } from '@terret/harness-core';
import { type EffectiveContract, resolveContract, type TerretError } from '@terret/protocol';

/** An outage (a silent provider is one), an exhausted quota, or a harness that keeps crashing. */
export function warrantsFailover({ code, category }: TerretError): boolean {
  return (
    ['harness_crashed', 'provider_error', 'timeout'].includes(code) &&
    ['transient', 'quota_exhausted'].includes(category)
  );
}

/** The contract with its first fallback in force, if it has one. */
export function nextContract(contract: EffectiveContract, registry: Registry): EffectiveContract | undefined {
  const [next, ...fallback] = contract.fallback ?? [];
  if (!next) return undefined;
  const switched = resolveContract(contract, { ...next, fallback });
  if (next.model || !next.harness || !switched.harness) return switched;
  return { ...switched, model: registry.driver(switched.harness).driver.defaultModel };
}
