import type { WireName } from '@terret/protocol';

/** An upstream API. Its key stays in the process that runs the port. */
export interface Provider {
  /** With or without a final `/v1`. Optional for `anthropic` and `openai`. */
  baseUrl?: string;
  apiKey?: string;
  /** Sent as a bearer token on every wire. */
  authToken?: string;
  headers?: Record<string, string>;
  /** The default is Anthropic Messages for `anthropic`, both OpenAI wires for `openai`, and all three otherwise. */
  wires?: WireName[];
  /** The URL of an HTTP proxy, and the hosts that skip it, as in HTTPS_PROXY and NO_PROXY. */
  proxy?: string;
  noProxy?: string;
  /** PEM certificates to trust beside the usual ones. */
  ca?: string;
}

/** By the prefix that a contract's `model` uses. */
export type Providers = Record<string, Provider>;

export function wiresOf(name: string, provider: Provider): WireName[] {
  if (provider.wires) return provider.wires;
  if (name === 'anthropic') return ['anthropic'];
  return name === 'openai'
    ? ['openai-responses', 'openai-chat']
    : ['anthropic', 'openai-responses', 'openai-chat'];
}
