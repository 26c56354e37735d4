import { describe, it } from 'vitest';
import type { SessionStore } from '../store.ts';
import { blobCases } from './blobs.ts';
import type { StoreTest } from './fixtures.ts';
import { ledgerCases } from './ledger.ts';
import { logCases } from './log.ts';
import { ownershipCases } from './ownership.ts';
import { watchingCases } from './watching.ts';

/** Declares the vitest suite that a session store must pass. `create` gives an empty store each time. */
export function describeStore(name: string, create: () => SessionStore | Promise<SessionStore>): void {
  const test: StoreTest = (title, body) =>
    it(title, async () => {
      const store = await create();
      await body(store).finally(() => store.close());
    });
  describe(name, () => {
    describe('log', () => logCases(test));
    describe('ownership', () => ownershipCases(test));
    describe('blobs', () => blobCases(test));
    describe('ledger', () => ledgerCases(test));
    describe('listing, tailing and mail', () => watchingCases(test));
  });
}
