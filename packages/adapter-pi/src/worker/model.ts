import type { AgentSession, ModelRuntime, ProviderConfig } from '@earendil-works/pi-coding-agent';
import type { SessionSetup } from '../messages.ts';

export type Model = NonNullable<AgentSession['model']>;

export const provider = 'port';

export const apis = {
  anthropic: 'anthropic-messages',
  'openai-responses': 'openai-responses',
  'openai-chat': 'openai-completions',
} as const;

/** A model that Pi has never heard of, behind the model port. */
function plainModel({ model, wire, url }: SessionSetup): Model {
  return {
    id: model,
    name: model,
    provider,
    api: apis[wire],
    baseUrl: wire === 'anthropic' ? url : `${url}/v1`,
    reasoning: false,
    input: ['text', 'image'],
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    contextWindow: 128_000,
    maxTokens: 16_384,
  };
}

export function providerConfig(setup: SessionSetup): ProviderConfig {
  const model = plainModel(setup);
  return { baseUrl: model.baseUrl, api: model.api, apiKey: setup.token, models: [model] };
}

/** Takes the limits and thinking levels from Pi's catalogue. Any other model thinks only if asked. */
export function describeModel(setup: SessionSetup, catalogue: ModelRuntime, asked: boolean): Model {
  const plain = plainModel(setup);
  const known = ['anthropic', 'openai', 'vercel-ai-gateway']
    .map((vendor) => catalogue.getModel(vendor, setup.model))
    .find(Boolean);
  return {
    ...plain,
    reasoning: known?.reasoning ?? asked,
    thinkingLevelMap: known ? known.thinkingLevelMap : { xhigh: 'xhigh', max: 'max' },
    contextWindow: setup.config.contextWindow ?? (known ?? plain).contextWindow,
    maxTokens: setup.config.maxOutputTokens ?? (known ?? plain).maxTokens,
    // The catalogue's other flags turn on fallback models and betas that a hold cannot bound.
    compat: {
      forceAdaptiveThinking: Object(known?.compat).forceAdaptiveThinking,
      ...(!known && { supportsDeveloperRole: false }),
    },
  };
}

/** On the Responses wire Pi sends its system prompt as the first item, where it would be logged as history. */
export function liftSystemPrompt(payload: unknown): unknown {
  const { input, ...rest } = payload as { input: Array<{ role?: string; content?: unknown }> };
  const [first, ...items] = input;
  if (first?.role !== 'system' && first?.role !== 'developer') return payload;
  return { ...rest, instructions: first.content, input: items };
}
