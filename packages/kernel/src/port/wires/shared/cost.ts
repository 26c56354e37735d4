import type { JsonObject } from '@terret/protocol';
import type { Bill, CostFactors, WireRequest } from '../wire.ts';
import { isObject, jsonBytes, objectOf } from './json.ts';
import { paramsOf } from './request.ts';

/** Collects the names of features whose cost has no bound. */
export class Features {
  readonly #unbounded = new Set<string>();
  readonly #fetching = new Set<string>();

  unbounded(name: string): void {
    this.#unbounded.add(name);
  }

  /** What the provider fetches has no known size, so it is unbounded too. */
  fetching(name: string): void {
    this.#unbounded.add(name);
    this.#fetching.add(name);
  }

  names(): Pick<CostFactors, 'unbounded' | 'fetching'> {
    return { unbounded: [...this.#unbounded].sort(), fetching: [...this.#fetching].sort() };
  }
}

/** A tool's type without its version, so that a ceiling outlives a new one. */
export const featureName = (type: unknown): string =>
  String(type).replace(/(_preview)?(_\d{8}|_\d{4}_\d\d_\d\d)?$/, '');

/**
 * Visits messages and their blocks. It never enters a call's input or a tool's schema, where what
 * looks like an image is billed as text.
 */
export function eachBlock(value: unknown, visit: (block: JsonObject) => void): void {
  if (Array.isArray(value)) for (const element of value) eachBlock(element, visit);
  else if (isObject(value)) {
    visit(value);
    eachBlock(value.content, visit);
    eachBlock(value.output, visit);
    eachBlock(value.tool_references, visit);
    if (isObject(value.source)) eachBlock(value.source.content, visit);
  }
}

/**
 * No token is shorter than a byte, and the JSON around a message is longer than the provider's own
 * framing. An image costs at most `imageTokens`, however few or many bytes `imageData` finds in it.
 */
export function boundTokens(
  part: unknown,
  imageTokens: (data: string) => number,
  imageData: (block: JsonObject) => string | undefined,
): number {
  let tokens = jsonBytes(part);
  eachBlock(part, (block) => {
    const data = imageData(block);
    if (data !== undefined) tokens += imageTokens(data) - data.length;
  });
  return tokens;
}

/** Options by which a gateway, on any wire, searches the web or falls back to a model at another price. */
export function noteGatewayOptions(request: WireRequest, features: Features): void {
  const params = paramsOf(request);
  if (params.models ?? objectOf(objectOf(params.providerOptions).gateway).models)
    features.unbounded('fallbacks');
  if (params.plugins) features.fetching('plugins');
  if (params.web_search_options || params.search_parameters || request.model.endsWith(':online'))
    features.fetching('web_search');
}

/** What a gateway says that it charged: OpenRouter's and Vercel's `cost`, or xAI's ticks. */
export function gatewayCost(response: JsonObject): Pick<Bill, 'gatewayUsd'> {
  const { cost, cost_in_usd_ticks: ticks, is_byok: ownKey, cost_details } = objectOf(response.usage);
  const stated = cost ?? objectOf(objectOf(response.provider_metadata).gateway).cost;
  // With the customer's own key, OpenRouter's `cost` is only its fee.
  const upstream = ownKey === true ? Number(objectOf(cost_details).upstream_inference_cost) || 0 : 0;
  const usd = typeof ticks === 'number' ? ticks / 1e10 : Number.parseFloat(String(stated)) + upstream;
  return Number.isFinite(usd) && usd >= 0 ? { gatewayUsd: usd } : {};
}
