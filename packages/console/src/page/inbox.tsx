import type { Approval } from '@terret/protocol';
import type { JSX } from 'preact';
import type { Resource } from './data/resource.ts';
import { ApprovalCard } from './ui/approval-card.tsx';
import { Empty, Loaded } from './ui/parts.tsx';

export function Inbox({ approvals }: { approvals: Resource<Approval[]> }): JSX.Element {
  return (
    <div class="page slim stack">
      <h1>Approvals</h1>
      <Loaded from={approvals}>
        {(open) =>
          open.length === 0 ? (
            <Empty title="Nothing is waiting">Calls that need a decision, and questions, appear here.</Empty>
          ) : (
            // Oldest first, so that a new one never moves a button that someone is about to press.
            open
              .toSorted((a, b) => a.askedAt.localeCompare(b.askedAt))
              .map((approval) => (
                <ApprovalCard key={approval.id} approval={approval} linked onDecided={approvals.refresh} />
              ))
          )
        }
      </Loaded>
    </div>
  );
}
