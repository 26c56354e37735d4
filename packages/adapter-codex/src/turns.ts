import { EventEmitter, once } from 'node:events';
import { type JsonObject, TerretError } from '@terret/protocol';
import type { Rpc } from './rpc.ts';

interface Turn {
  id: string;
  status: string;
  error: {
    message: string;
    codexErrorInfo: string | Record<string, { httpStatusCode?: number | null }> | null;
  } | null;
}

const statuses: Record<string, number> = {
  badRequest: 400,
  unauthorized: 401,
  usageLimitExceeded: 402,
  modelNotFound: 404,
  contextWindowExceeded: 413,
};

function failureOf({ status, error }: Turn): TerretError {
  if (!error) return new TerretError('harness_crashed', `Codex ended its turn as ${status}.`);
  const info = error.codexErrorInfo ?? {};
  const http = typeof info === 'string' ? statuses[info] : Object.values(info)[0]?.httpStatusCode;
  return new TerretError('provider_error', error.message, { status: http ?? undefined });
}

/**
 * Returns a function that sends a request which starts a turn on the `main` thread, and waits for
 * the turn's end. Codex would let subagents and unfinished commands run on; they are ended here.
 */
export function trackTurns(rpc: Rpc, main: string): (method: string, params: JsonObject) => Promise<void> {
  /** The running turn of each thread. */
  const running = new Map<string, string>();
  /** The threads that have run since the last clean-up. */
  const used = new Set<string>();
  const ends = new EventEmitter();
  rpc.on('turn/started', ({ threadId, turn }: { threadId: string; turn: Turn }) => {
    running.set(threadId, turn.id);
    used.add(threadId);
  });
  rpc.on('turn/completed', ({ threadId, turn }: { threadId: string; turn: Turn }) => {
    running.delete(threadId);
    ends.emit(threadId, turn);
  });

  async function endStragglers(): Promise<void> {
    for (const [threadId, turnId] of running) {
      await rpc.request('turn/interrupt', { threadId, turnId }).catch((error: unknown) => {
        // The turn may have ended by itself meanwhile.
        if (running.has(threadId)) throw error;
      });
    }
    const { data } = await rpc.request<{ data: string[] }>('thread/loaded/list', {});
    for (const threadId of data) {
      if (used.delete(threadId)) await rpc.request('thread/backgroundTerminals/clean', { threadId });
    }
  }

  return async (method, params) => {
    const ended = once(ends, main);
    await rpc.request(method, { threadId: main, ...params });
    const [turn] = (await Promise.race([ended, rpc.failed])) as [Turn];
    if (turn.status !== 'completed') throw failureOf(turn);
    await endStragglers();
  };
}
