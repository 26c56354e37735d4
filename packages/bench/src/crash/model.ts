import type { ScriptedReply, SeenRequest } from '@terret/testkit';
import { commandFor } from './counter.ts';
import { callId, isHostTool, steps } from './job.ts';

/** The last step that a request's conversation knows of, in a reply or in a summary. */
export function stepKnown({ messages }: SeenRequest): number {
  const marks = JSON.stringify(messages).matchAll(/(?:This is|Summary to) step (\d+)/g);
  return Math.max(0, ...[...marks].map(([, step]) => Number(step)));
}

/**
 * The model knows only what the request tells it, so a lost reply is asked for again, and it never
 * repeats a call of its own accord. `serial` makes each reply's text and call ids unique.
 */
export function nextReply(request: SeenRequest, serial: number, counter: string): ScriptedReply {
  const known = stepKnown(request);
  const calls = (steps[known] ?? []).map((name) => {
    const id = callId(name, serial);
    if (!isHostTool(name)) return { id, shell: commandFor(id, counter) };
    const declared = request.toolNames.find((tool) => tool.endsWith(`effect_${name}`));
    return { id, name: declared ?? name, input: {} };
  });
  return { text: `This is step ${known + 1}, reply ${serial}.`, calls };
}

export const summaryReply = (request: SeenRequest, serial: number): ScriptedReply => ({
  text: `Summary to step ${stepKnown(request)}, reply ${serial}.`,
});
