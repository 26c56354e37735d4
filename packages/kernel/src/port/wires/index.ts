import type { WireName } from '@terret/protocol';
import { anthropic } from './anthropic/index.ts';
import { openaiChat } from './openai-chat/index.ts';
import { openaiResponses } from './openai-responses/index.ts';
import type { Wire } from './wire.ts';

export const wires: Record<WireName, Wire> = {
  anthropic,
  'openai-responses': openaiResponses,
  'openai-chat': openaiChat,
};
