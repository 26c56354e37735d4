import { type Thread, textOf } from '@terret/protocol';
import type { ScriptedReply, SeenRequest } from '@terret/testkit';

export type Line = ScriptedReply | ((request: SeenRequest) => ScriptedReply | Promise<ScriptedReply>);

/** What a subagent is asked. Only a subagent's requests have it as user text. */
export const task = 'Carry out the SUBTASK.';

export const userText = ({ messages }: SeenRequest): string =>
  messages.flatMap(({ role, parts }) => (role === 'user' ? [textOf(parts)] : [])).join('\n');

export const resultOf = ({ results }: SeenRequest, call: string): string =>
  textOf(results.find((result) => result.call === call)?.content ?? []);

/** Plays the model. Each thread says its lines in order, and with none left it ends its turn. */
export class Model {
  readonly lines: Record<Thread, Line[]> = { main: [], subagent: [], compaction: [], auxiliary: [] };
  readonly seen: Record<Thread, SeenRequest[]> = { main: [], subagent: [], compaction: [], auxiliary: [] };

  /** The latest request of the conversation. */
  get last(): SeenRequest {
    const request = this.seen.main.at(-1);
    if (!request) throw new Error('The harness has sent no request that continues the conversation.');
    return request;
  }

  /** The text of the latest summary. */
  get summary(): string {
    return `GIST-${this.seen.compaction.length}.`;
  }

  async answer(request: SeenRequest, thread: Thread): Promise<ScriptedReply> {
    const count = this.seen[thread].push(request);
    const line = this.lines[thread].shift();
    if (line) return typeof line === 'function' ? line(request) : line;
    return { text: thread === 'compaction' ? `<summary>${this.summary}</summary>` : `Answer ${count}.` };
  }
}
