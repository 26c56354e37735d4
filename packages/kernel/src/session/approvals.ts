import { setTimeout as delay } from 'node:timers/promises';
import type { Thread } from '@terret/protocol';
import { abortable } from './abortable.ts';
import type { HandleOptions } from './host.ts';
import type { Journal } from './journal.ts';
import { decisionDraft } from './mailbox.ts';
import type { Plan } from './plan.ts';
import { askedCalls, type CallState, type SessionState } from './state.ts';
import { approvalsOf } from './summarize.ts';
import type { Supervisor } from './supervisor.ts';

export interface Asking {
  journal: Journal;
  supervisor: Supervisor;
  options: HandleOptions;
  plan(): Promise<Plan>;
  drainMail(): Promise<void>;
}

/** Waits for decisions on one reply's asks. Where none comes, the main thread parks and any other is denied. */
export async function awaitDecisions(
  asking: Asking,
  reply: { request: number; thread: Thread },
): Promise<void> {
  const { journal, supervisor, options, drainMail } = asking;
  const asked = (state: SessionState): CallState[] =>
    askedCalls(state).filter(({ decision }) => decision?.request === reply.request);
  const moot = new AbortController();
  const signal = AbortSignal.any([supervisor.signal, moot.signal]);

  async function askInline(): Promise<void> {
    for (const { call } of asked(journal.state)) {
      const approval = approvalsOf(journal.state).find((open) => open.call === call.id);
      const decision = approval && (await options.onApproval?.(approval, signal));
      if (!approval || !decision || signal.aborted) continue;
      const { mask } = await asking.plan();
      // Through the mail, like any other answer, so that exactly one wins.
      await journal.store.post(journal.id, approval.id, {
        type: 'decision',
        approval: approval.id,
        ...decision,
        ...(decision.reason && { reason: mask.text(decision.reason) }),
      });
      await drainMail();
    }
    await delay(Math.min(options.approvalGraceMs ?? 0, 2 ** 31 - 1), undefined, { signal });
    await drainMail();
  }

  try {
    await abortable(
      Promise.race([journal.until((state) => asked(state).length === 0, signal), askInline()]),
      supervisor.signal,
    );
  } finally {
    moot.abort();
  }
  if (reply.thread !== 'main') {
    const reason = "It needs approval, a subagent's call cannot be parked, and nobody answered in time.";
    await journal.append((state) =>
      asked(state).map((entry) => decisionDraft(entry, { verdict: 'deny', by: 'kernel', reason })),
    );
  } else if (asked(journal.state).length > 0) {
    supervisor.halt('awaiting_approval');
    supervisor.signal.throwIfAborted();
  }
}
