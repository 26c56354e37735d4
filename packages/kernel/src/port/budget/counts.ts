import { hash } from 'node:crypto';
import type { RecordData } from '@terret/protocol';
import type { CostFactors, Item, Wire, WireRequest } from '../wires/wire.ts';

export type Counted = NonNullable<RecordData<'response'>['counted']>;

export interface InputBound {
  /** The provider will count no more than this. */
  tokens: number;
  /** What to remember the provider's count under. */
  digests: Omit<Counted, 'tokens'>;
}

/** Enough for the latest request of this many conversations. */
export const rememberedCounts = 2000;
/** A smaller part is always bounded by its bytes: a digest in every booking would cost more than it saves. */
const leastPartLength = 256;

const digest = (text: string): string => hash('sha256', text, 'base64url').slice(0, 22);
const itemDigests = new WeakMap<Item, string>();

/** The system prompt and each option, which can change from one request to the next on their own. */
function partsOf({ system, envelope }: WireRequest): unknown[] {
  return [system, ...Object.entries(envelope).map(([key, value]) => ({ [key]: value }))];
}

/** Input counts that the provider has reported, by a digest of the conversation that it counted. */
export class Counts {
  readonly #byPrefix = new Map<string, Counted>();

  remember(counted: Counted): void {
    this.#byPrefix.delete(counted.prefix);
    this.#byPrefix.set(counted.prefix, counted);
    const [oldest] = this.#byPrefix.keys();
    if (oldest && this.#byPrefix.size > rememberedCounts) this.#byPrefix.delete(oldest);
  }

  /** The count of the longest counted prefix, plus the wire's bound on everything that it did not include. */
  bound(wire: Wire, model: string, request: WireRequest, factors: CostFactors): InputBound {
    let prefix = digest(JSON.stringify([wire.name, model, factors.historyOptions]));
    let known: Counted | undefined;
    let knownItems = 0;
    for (const [index, item] of request.items.entries()) {
      const own = itemDigests.get(item) ?? digest(JSON.stringify(item));
      itemDigests.set(item, own);
      prefix = digest(prefix + own);
      const counted = this.#byPrefix.get(prefix);
      if (counted) [known, knownItems] = [counted, index + 1];
    }
    let tokens = (known?.tokens ?? 0) + wire.tokenBound(request.items.slice(knownItems));
    const parts: string[] = [];
    for (const part of partsOf(request)) {
      const json = JSON.stringify(part);
      const own = json.length < leastPartLength ? undefined : digest(json);
      if (own) parts.push(own);
      if (!own || !known?.parts.includes(own)) tokens += wire.tokenBound(part);
    }
    return { tokens: tokens + factors.hiddenTokens, digests: { prefix, parts } };
  }
}
