import { errorMessage } from '../shared/errors.ts';
import type { Wire } from '../wire.ts';
import { costFactors, tokenBound } from './cost.ts';
import { refuse, replay } from './events.ts';
import { fromMessages, restore, systemText, toMessage } from './history.ts';
import { read, write } from './request.ts';
import { readBody, releaseBody } from './response.ts';
import { MessageStream } from './stream.ts';

/** Anthropic Messages. */
export const anthropic: Wire = {
  name: 'anthropic',
  path: '/v1/messages',
  forwardedHeaders: ['anthropic-version', 'anthropic-beta'],
  authorize: ({ apiKey, authToken }) => ({
    'anthropic-version': '2023-06-01',
    ...(apiKey && { 'x-api-key': apiKey }),
    ...(authToken && { authorization: `Bearer ${authToken}` }),
  }),
  read,
  write,
  costFactors,
  tokenBound,
  readStream: () => new MessageStream(),
  readBody,
  releaseBody,
  replay,
  refuse,
  errorMessage,
  systemText,
  toMessage,
  fromMessages,
  restore,
};
