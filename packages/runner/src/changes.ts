import { resolve } from 'node:path';
import type { SessionStore } from '@terret/kernel';
import { readCheckpoints } from '@terret/kernel/sessions';
import { type Snapshot, TerretError } from '@terret/protocol';
import type { Chain, Workspaces } from '@terret/workspace';
import type { Runner } from './runner.ts';
import type { Sites } from './sites.ts';

export const chainOf = (store: SessionStore, snapshots: Snapshot[]): Chain => ({
  snapshots,
  load: (hash) => store.blob(hash),
});

/** A session's changes come from its checkpoints alone, so neither of these takes its lease. */
export function changesIn(
  store: SessionStore,
  workspaces: Workspaces,
  sites: Sites,
): Pick<Runner, 'diff' | 'apply'> {
  return {
    async diff(id, { step } = {}) {
      const { snapshots, from, to } = await readCheckpoints(store, id, step);
      await sites.prepare();
      return workspaces.diff({ chain: chainOf(store, snapshots), from, to });
    },
    async apply(id, { repo: given, ...target } = {}) {
      const { snapshots, repo } = await readCheckpoints(store, id);
      const checkout = given ?? repo;
      if (!checkout)
        throw new TerretError(
          'invalid_config',
          `Session ${id} has no checkout here. Name the one to apply it to.`,
        );
      await sites.prepare();
      return workspaces.apply({ chain: chainOf(store, snapshots), repo: resolve(checkout), ...target });
    },
  };
}
