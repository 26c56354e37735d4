import {
  parseDuration,
  type RecordData,
  type StoredBlob,
  TerretError,
  toPayload,
  toUsd,
} from '@terret/protocol';
import type { Journal } from '../session/journal.ts';
import { type Demand, holdFor } from './budget/admission.ts';
import { boundCost, type Cost, inputTokensOf, priceBill } from './budget/cost.ts';
import { Counts, type InputBound, rememberedCounts } from './budget/counts.ts';
import { type Hold, Holds, type Patience } from './budget/holds.ts';
import { loadPrices, type PriceList } from './budget/rates.ts';
import type { Client } from './client.ts';
import type { Exchange, Incoming } from './exchange.ts';
import type { PortHooks } from './hooks.ts';
import { type Outcome, relay } from './relay.ts';
import type { Upstream } from './upstream.ts';

export interface Purchase {
  incoming: Incoming;
  exchange: Exchange;
  /** With its provider's prefix. */
  model: string;
  upstream: Upstream;
  client: Client;
  /** Cuts the request off. A client that hangs up does not. */
  cut: AbortSignal;
}

interface Plan {
  prices: PriceList;
  input: InputBound;
  demand: Demand & { ceilingNano: number };
}

type Booking = RecordData<'response'>;

function costOf(
  { bill }: Outcome,
  hold: Hold,
  { prices, demand, input }: Plan,
): Cost & Pick<Booking, 'counted'> {
  if (bill === 'none') return { costNano: 0, estimate: false };
  const [first, ...more] = bill?.passes ?? [];
  if (!bill || !first) return { costNano: hold.holdNano, estimate: true };
  const tokens = more.length === 0 && !first.model ? inputTokensOf(first) : 0;
  return {
    ...priceBill(prices, hold.model, bill, demand.ceilingNano),
    ...(tokens > 0 && { counted: { tokens, ...input.digests } }),
  };
}

/** The only way to the provider: bound the cost, log a hold, send, and book what it came to. */
export class Meter {
  readonly #journal: Journal;
  readonly #hooks: PortHooks;
  readonly #holds: Holds;
  readonly #counts = new Counts();

  constructor(journal: Journal, hooks: PortHooks = {}, patience?: Patience) {
    this.#journal = journal;
    this.#hooks = hooks;
    this.#holds = new Holds(journal, patience);
  }

  /** Takes up the counts that earlier attempts logged, so that holds are as tight as before. */
  async recall(): Promise<void> {
    const { store, id, head, state } = this.#journal;
    if (state.requests === 0) return;
    for (const record of await store.read(id, { after: Math.max(0, head.seq - rememberedCounts) })) {
      if (record.kind === 'response' && record.data.counted) this.#counts.remember(record.data.counted);
    }
  }

  idle(): Promise<void> {
    return this.#holds.idle();
  }

  /** Rejects only if nothing was held, or if the booking could not be logged. */
  async buy(purchase: Purchase): Promise<Outcome & { booking: Booking }> {
    const { incoming, exchange, model } = purchase;
    const { thread, input, records = [], blobs = [] } = exchange;
    const { id: session, contract } = this.#journal.state;
    const facts = { session, model, thread, ...(contract.label && { label: contract.label }) };
    const plan = await this.#plan(purchase);
    const { demand } = plan;
    const maxUsd = toUsd(holdFor(demand, demand.outputTokens));
    const refused = await this.#hooks.beforeRequest?.({ ...facts, maxUsd });
    if (refused?.refuse !== undefined) throw new TerretError('budget_exhausted', refused.refuse);

    const subject = { thread, wire: incoming.wire.name, model, ...(input && { input }) };
    return this.#holds.during({ demand, subject, records, blobs, signal: incoming.signal }, async (hold) => {
      const result = await this.#book(exchange, hold, plan, await this.#send(purchase, hold));
      const { request, outcome, costNano, estimate, usage, price, gatewayUsd } = result.booking;
      const booked = { request, outcome, costUsd: toUsd(costNano), estimate, usage, price, gatewayUsd };
      try {
        await this.#hooks.afterRequest?.({ ...facts, ...booked });
      } catch (error) {
        process.emitWarning(`afterRequest failed on request ${request} of session ${session}: ${error}`);
      }
      return result;
    });
  }

  async #plan({ incoming: { wire }, exchange: { request }, model }: Purchase): Promise<Plan> {
    const { contract } = this.#journal.state;
    const prices = await loadPrices(contract.prices);
    const factors = wire.costFactors(request);
    const input = this.#counts.bound(wire, model, request, factors);
    const bound = boundCost(prices, contract, { model, factors, inputTokens: input.tokens });
    const outputTokens = Math.min(request.maxOutputTokens ?? Infinity, contract.budget.maxOutputTokens);
    return { prices, input, demand: { ...bound, outputTokens } };
  }

  async #send({ incoming, exchange, upstream, client, cut }: Purchase, hold: Hold): Promise<Outcome> {
    const { wire, headers } = incoming;
    const { request } = exchange;
    const { uid, contract } = this.#journal.state;
    let body: Buffer;
    try {
      exchange.onHold?.();
      const cacheKey = exchange.thread === 'main' && { cacheKey: uid };
      body = Buffer.from(
        JSON.stringify(wire.write(request, { maxOutputTokens: hold.maxOutputTokens, ...cacheKey })),
      );
    } catch (error) {
      return { outcome: 'failed', bill: 'none', error: TerretError.from(error) };
    }
    return relay({
      wire,
      headers,
      request,
      body,
      upstream,
      client,
      signal: cut,
      // An answer that is not streamed is silent until it is whole.
      silenceMs: parseDuration(contract.stall) * (request.stream ? 1 : 2),
      onText: (text) => exchange.onText?.(text),
      onHeaders: (status, ids) => {
        // A failure here aborts the journal, so the booking that follows reports it.
        this.#journal
          .append([{ kind: 'headers', data: { request: hold.request, status, ids } }])
          .catch(() => {});
      },
    });
  }

  async #book(
    exchange: Exchange,
    hold: Hold,
    plan: Plan,
    sent: Outcome,
  ): Promise<Outcome & { booking: Booking }> {
    let result = sent;
    try {
      if (sent.outcome === 'complete') await exchange.beforeResponse?.();
    } catch (error) {
      result = { outcome: 'failed', bill: sent.bill, error: TerretError.from(error) };
    }
    const booking: Booking = {
      request: hold.request,
      outcome: result.outcome,
      ...costOf(result, hold, plan),
    };
    const blobs: StoredBlob[] = [];
    if (result.outcome === 'complete') {
      const { text, calls, stop, items } = result.reply;
      if (hold.input) booking.step = hold.input.step;
      booking.reply = { text, calls, stop, ...(hold.input && { items: toPayload(items, blobs) }) };
    } else {
      booking.error = result.error.toJSON();
    }
    await this.#journal.append([{ kind: 'response', data: booking }], blobs);
    if (booking.counted) this.#counts.remember(booking.counted);
    return { ...result, booking };
  }
}
