import { type Message, sha256 } from '@terret/protocol';
import type { Tokens } from './script.ts';

/** The unit of counting and of caching. Equal `key`s mean equal content, however it was spelt. */
export interface Block {
  key: string;
  tokens: number;
  mark?: '5m' | '1h' | undefined;
}

export const bytesPerToken = 4;
const tokensPerImage = 1000;
/** How many blocks a breakpoint searches for an earlier entry, its own included. */
const lookback = 20;

export const countText = (text: string): number => Math.ceil(Buffer.byteLength(text) / bytesPerToken);

export function countPart(part: Message['parts'][number]): number {
  switch (part.type) {
    case 'text':
      return countText(part.text);
    case 'image':
      return tokensPerImage;
    case 'call':
      return countText(part.name + JSON.stringify(part.input));
    case 'result':
      return part.content.reduce((sum, inner) => sum + countPart(inner), 1);
  }
}

export const partBlock = (role: string, part: Message['parts'][number]): Block => ({
  key: JSON.stringify([role, part]),
  tokens: countPart(part),
});

/** For what has no neutral form: a tool's definition, reasoning, a vendor's own block. */
export function opaqueBlock(value: unknown): Block {
  const key = JSON.stringify(value);
  return { key, tokens: countText(key) };
}

/** A setting that costs nothing, but whose change voids the cache from here on. */
export const settingBlock = (value: unknown): Block => ({ key: JSON.stringify([value]), tokens: 0 });

export const countBlocks = (blocks: Block[]): number => blocks.reduce((sum, block) => sum + block.tokens, 0);

/** Splits a prompt's tokens by how they are billed, and adds its prefixes to `cache`. */
export function meterInput(
  cache: Set<string>,
  caching: 'breakpoints' | 'automatic',
  model: string,
  blocks: Block[],
): Omit<Tokens, 'output'> {
  let hash = sha256(model);
  let total = 0;
  const prefixes = blocks.map(({ key, tokens, mark }, index) => {
    hash = sha256(hash + key);
    total += tokens;
    return { hash, tokens: total, mark, index };
  });
  const stored = caching === 'automatic' ? prefixes : prefixes.filter((prefix) => prefix.mark);
  const searched =
    caching === 'automatic'
      ? prefixes
      : stored.flatMap(({ index }) => prefixes.slice(Math.max(0, index + 1 - lookback), index + 1));
  const cacheRead = searched.reduce((most, p) => (cache.has(p.hash) ? Math.max(most, p.tokens) : most), 0);
  for (const prefix of stored) cache.add(prefix.hash);

  const beyondRead = (prefix?: { tokens: number }): number => Math.max(0, (prefix?.tokens ?? 0) - cacheRead);
  const cacheWrite = beyondRead(prefixes.findLast((prefix) => prefix.mark));
  const cacheWrite1h = beyondRead(prefixes.findLast((prefix) => prefix.mark === '1h'));
  return { input: total - cacheRead - cacheWrite, cacheRead, cacheWrite, cacheWrite1h };
}
