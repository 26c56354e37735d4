import { setImmediate as nextTurn } from 'node:timers/promises';
import { TerretError, toUsd, type Usage } from '@terret/protocol';
import { totalOf, usageKinds } from '../store/charge-total.ts';
import type { Charge, ChargeTotal, LedgerRange, SessionStore } from '../store/store.ts';
import { poolOf } from './budget/caps.ts';

export type SpendGroup = 'session' | 'model' | 'pool' | 'label' | 'day' | 'month' | 'repo' | 'profile';

export interface SpendRow {
  /** A pool with a period is `name@2026-03`. Days are in UTC. Requests with no label are under `''`. */
  id: string;
  /** Likewise for the second group, if there is one. */
  secondId?: string;
  /** `knownUsd` and `estimatedUsd` together. */
  spentUsd: number;
  /** Booked from the provider's own counts. */
  knownUsd: number;
  /** Booked at a bound, because a request was cut or not counted, or a price is unknown. */
  estimatedUsd: number;
  /** Reserved for requests that are in flight now. */
  heldUsd: number;
  requests: number;
  usage: Usage;
}

interface SpendOptions {
  by: SpendGroup | readonly [SpendGroup, SpendGroup];
  since?: string | Date | undefined;
  /** A day such as `2026-03-31` is included whole. A time is the first one that is left out. */
  until?: string | Date | undefined;
  /** Only the spend of these. `''` stands for sessions with none. */
  profiles?: readonly string[] | undefined;
}

const idsOf: Record<SpendGroup, (total: ChargeTotal) => string[]> = {
  session: ({ session = '' }) => [session],
  model: ({ model }) => [model],
  pool: ({ pools }) => pools.flatMap((key) => poolOf({ key }) ?? []),
  label: ({ label = '' }) => [label],
  day: ({ day = '' }) => [day],
  month: ({ day = '' }) => [day.slice(0, 'YYYY-MM'.length)],
  repo: ({ repo = '' }) => [repo],
  profile: ({ profile = '' }) => [profile],
};

type Column = 'known' | 'estimated' | 'held';
type Sum = Record<Column, number> & Pick<SpendRow, 'id' | 'secondId' | 'requests' | 'usage'>;

/** A hold that no live process can book any more is as good as spent. */
async function columnOfHold(store: SessionStore, { session }: Charge): Promise<Column> {
  const info = await store.describe(session).catch((error: unknown) => {
    // One damaged session must not keep everyone's spend from being reported.
    if (!TerretError.is(error, 'damaged')) throw error;
  });
  return info?.holder ? 'held' : 'estimated';
}

/** Times are compared as text, which holds for years of four digits. */
function isoOf(given: string | Date | undefined, laterMs = 0): string | undefined {
  if (given === undefined) return undefined;
  const time = new Date(given).getTime() + laterMs;
  if (Number.isNaN(time))
    throw new TerretError('invalid_config', `${given} is not a date. Write it as 2026-03-01.`);
  return new Date(Math.min(Math.max(time, 0), Date.UTC(9999, 0))).toISOString();
}

async function* everyLine(store: SessionStore, { since, until }: LedgerRange): AsyncGenerator<Charge> {
  for await (const charge of store.charges({ since: since ?? new Date(0).toISOString() })) {
    if (until && charge.time >= until) return;
    yield charge;
  }
}

const inOrder = (a = '', b = ''): number => Number(a > b) - Number(a < b);

/** Totals the ledger, removed sessions included, in order of `id`. A request counts in each of its pools. */
export async function reportSpend(store: SessionStore, options: SpendOptions): Promise<SpendRow[]> {
  const { since, until, profiles } = options;
  const groups = [options.by].flat();
  for (const group of groups) {
    if (Object.hasOwn(idsOf, group)) continue;
    const known = Object.keys(idsOf).join(', ');
    throw new TerretError('invalid_config', `Spend cannot be reported by ${group}. Use one of: ${known}.`);
  }
  const [first, second] = groups;
  if (!first || groups.length > 2)
    throw new TerretError(
      'invalid_config',
      'Spend is reported by one thing or by two, such as repo and day.',
    );
  const range: LedgerRange = {
    since: isoOf(since),
    until: isoOf(until, typeof until === 'string' && /^\d{4}-\d\d-\d\d$/.test(until) ? 86_400_000 : 0),
    bySession: groups.includes('session'),
    byDay: groups.includes('day') || groups.includes('month'),
  };

  const sums = new Map<string, Sum>();
  let count = 0;
  for await (const entry of store.totals?.(range) ?? everyLine(store, range)) {
    if (++count % 5000 === 0) await nextTurn();
    if (profiles && !profiles.includes(entry.profile ?? '')) continue;
    const total = 'state' in entry ? totalOf(entry) : entry;
    const booked = entry.estimate ? 'estimated' : 'known';
    const column = 'state' in entry && entry.state === 'held' ? await columnOfHold(store, entry) : booked;
    for (const id of idsOf[first](total)) {
      for (const secondId of second ? idsOf[second](total) : [undefined]) {
        const key = second ? JSON.stringify([id, secondId]) : id;
        let sum = sums.get(key);
        if (!sum) {
          const usage = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 };
          sum = { id, secondId, known: 0, estimated: 0, held: 0, requests: 0, usage };
          sums.set(key, sum);
        }
        sum[column] += total.nano;
        sum.requests += total.requests;
        for (const kind of usageKinds) sum.usage[kind] += total.usage[kind];
      }
    }
  }
  return [...sums.values()]
    .sort((a, b) => inOrder(a.id, b.id) || inOrder(a.secondId, b.secondId))
    .map(({ id, secondId, known, estimated, held, requests, usage }) => ({
      id,
      ...(secondId !== undefined && { secondId }),
      spentUsd: toUsd(known + estimated),
      knownUsd: toUsd(known),
      estimatedUsd: toUsd(estimated),
      heldUsd: toUsd(held),
      requests,
      usage,
    }));
}
