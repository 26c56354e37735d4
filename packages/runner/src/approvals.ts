import type { SessionStore } from '@terret/kernel';
import type { Approval } from '@terret/protocol';

/** The approvals and questions of every session that are undecided and have not expired. */
export async function openApprovals(store: SessionStore): Promise<Approval[]> {
  const found = new Map<string, Approval>();
  for (const status of ['awaiting_approval', 'queued', 'running', 'interrupted', 'paused'] as const) {
    for (
      let page = await store.list({ status });
      page.length > 0;
      page = await store.list({ status, after: page.at(-1)?.summary.id })
    ) {
      for (const approval of page.flatMap(({ summary }) => summary.approvals))
        found.set(approval.id, approval);
    }
  }
  const now = new Date().toISOString();
  return [...found.values()].filter(({ expiresAt }) => !expiresAt || expiresAt > now);
}
