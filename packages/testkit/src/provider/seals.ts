import { createHmac, randomBytes } from 'node:crypto';
import type { WireName } from '@terret/protocol';

/** Signs reasoning, so that one wire of one provider knows its own. */
export interface Seals {
  issue(content: string): string;
  issued(seal: string): boolean;
  fits(seal: string, content: string): boolean;
}

export function createSeals(wire: WireName): Seals {
  const key = randomBytes(32);
  const known = new Set<string>();
  const sign = (content: string): string =>
    createHmac('sha256', key).update(`${wire}\n${content}`).digest('base64');
  return {
    issue(content) {
      const seal = sign(content);
      known.add(seal);
      return seal;
    },
    issued: (seal) => known.has(seal),
    fits: (seal, content) => seal === sign(content),
  };
}
