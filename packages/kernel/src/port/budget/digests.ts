import { hash } from 'node:crypto';
import { isSameJson } from '../wires/shared/json.ts';
import type { Item } from '../wires/wire.ts';

export const digestOf = (value: unknown): string =>
  hash('sha256', JSON.stringify(value), 'base64url').slice(0, 22);

interface Conversation {
  items: readonly Item[];
  /** One more than `items`: the first is the digest of no item at all. */
  prefixes: string[];
}

const recentConversations = 8;

function sharedLength(known: readonly Item[], items: readonly Item[], from: number): number {
  const differs = known.findIndex((item, at) => at >= from && !isSameJson(item, items[at]));
  return differs === -1 ? known.length : differs;
}

/** Digests conversations. Comparing with a recent one is far cheaper than hashing, so only what is new is hashed. */
export class PrefixDigests {
  #recent: Conversation[] = [];

  /** Element `n` covers `context` and the first `n` items. */
  of(context: unknown, items: readonly Item[]): string[] {
    let prefixes = [digestOf(context)];
    let continued: Conversation | undefined;
    for (const known of this.#recent) {
      // Only one that agrees with all that is matched so far can add to it, so no item is compared twice.
      const matched = prefixes.length - 1;
      if (known.prefixes[matched] !== prefixes[matched]) continue;
      const shared = sharedLength(known.items, items, matched);
      prefixes = known.prefixes.slice(0, shared + 1);
      if (shared < known.items.length) continue;
      continued = known;
      break;
    }
    for (const item of items.slice(prefixes.length - 1)) prefixes.push(digestOf([prefixes.at(-1), item]));
    const others = this.#recent.filter((known) => known !== continued);
    this.#recent = [{ items: [...items], prefixes }, ...others].slice(0, recentConversations);
    return prefixes;
  }
}
