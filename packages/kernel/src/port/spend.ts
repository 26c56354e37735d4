import { TerretError, toUsd, type Usage } from '@terret/protocol';
import type { Charge, SessionStore } from '../store/store.ts';
import { poolOf } from './budget/caps.ts';

export type SpendGroup = 'session' | 'model' | 'pool' | 'label' | 'day';

export interface SpendRow {
  /** A pool with a period is `name@2026-03`. Days are in UTC. Requests with no label are under `''`. */
  id: string;
  /** `knownUsd` and `estimatedUsd` together. */
  spentUsd: number;
  /** Booked from the provider's own counts. */
  knownUsd: number;
  /** Booked at a bound, because a request was cut or not counted. */
  estimatedUsd: number;
  /** Reserved for requests that are in flight now. */
  heldUsd: number;
  requests: number;
  usage: Usage;
}

const idsOf: Record<SpendGroup, (charge: Charge) => string[]> = {
  session: ({ session }) => [session],
  model: ({ model }) => [model],
  pool: ({ accounts }) => accounts.flatMap((account) => poolOf(account) ?? []),
  label: ({ label = '' }) => [label],
  day: ({ time }) => [time.slice(0, 'YYYY-MM-DD'.length)],
};

const emptyTotal = (): Record<'known' | 'estimated' | 'held' | 'requests', number> & { usage: Usage } => ({
  known: 0,
  estimated: 0,
  held: 0,
  requests: 0,
  usage: { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 },
});

/** A hold that no live process can book any more is as good as spent. */
async function columnOf(store: SessionStore, charge: Charge): Promise<'known' | 'estimated' | 'held'> {
  if (charge.state === 'booked') return charge.estimate ? 'estimated' : 'known';
  return (await store.describe(charge.session))?.holder ? 'held' : 'estimated';
}

/** Totals the ledger, removed sessions included, in order of `id`. A request counts in each of its pools. */
export async function reportSpend(
  store: SessionStore,
  options: { by: SpendGroup; since?: string | Date | undefined },
): Promise<SpendRow[]> {
  if (!Object.hasOwn(idsOf, options.by)) {
    const groups = Object.keys(idsOf).join(', ');
    throw new TerretError(
      'invalid_config',
      `Spend cannot be reported by ${options.by}. Use one of: ${groups}.`,
    );
  }
  const since = new Date(options.since ?? 0);
  if (Number.isNaN(since.getTime())) {
    throw new TerretError('invalid_config', `${options.since} is not a date. Write it as 2026-03-01.`);
  }
  const totals = new Map<string, ReturnType<typeof emptyTotal>>();
  for await (const charge of store.charges({ since: since.toISOString() })) {
    const column = await columnOf(store, charge);
    for (const id of idsOf[options.by](charge)) {
      const total = totals.get(id) ?? emptyTotal();
      totals.set(id, total);
      total[column] += charge.nano;
      total.requests++;
      for (const [count, tokens] of Object.entries(charge.usage ?? {}))
        total.usage[count as keyof Usage] += tokens;
    }
  }
  return [...totals]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([id, { known, estimated, held, requests, usage }]) => ({
      id,
      spentUsd: toUsd(known + estimated),
      knownUsd: toUsd(known),
      estimatedUsd: toUsd(estimated),
      heldUsd: toUsd(held),
      requests,
      usage,
    }));
}
