import { type Call, type JsonObject, sha256 } from '@terret/protocol';
import { type Bill, type Ending, type Reply, standInName } from '../wire.ts';
import { isObject, parseJson } from './json.ts';

const shortestIdLimit = 40;

export const standIn = ({ id, name, input }: Call): Call => ({
  id,
  name: standInName,
  input: { tool: name, input },
});

/**
 * Harnesses repair broken JSON in their own ways, so they never get any: it is wrapped, and the
 * harness then sees the same input as the policy.
 */
export function readArguments(text: string): { input: JsonObject; json: string } {
  if (text.trim() === '') return { input: {}, json: '{}' };
  const parsed = parseJson(text);
  if (isObject(parsed)) return { input: parsed, json: text };
  const input = { INVALID_JSON: text };
  return { input, json: JSON.stringify(input) };
}

/** A free-form input, for a wire that takes only objects. */
export const objectInput = (input: unknown): JsonObject => (isObject(input) ? input : { input: input ?? '' });

/** An id or a name in the alphabet that all providers take. The hash keeps different ones apart. */
export function portable(text: string, maxLength: number): string {
  if (text.length <= maxLength && /^[\w-]+$/.test(text)) return text;
  return `${text.replace(/[^\w-]/g, '_').slice(0, maxLength - 13)}_${sha256(text).slice(0, 12)}`;
}

/**
 * Some servers reuse call ids from step to step, and others want each once in a conversation.
 * Given calls and results in order, this renames each repeat and its result. A result that was
 * made from the log has the portable form of the id, and gets its call's own back.
 */
export function uniqueIds(): (id: unknown, isCall: boolean) => unknown {
  const uses = new Map<unknown, number>();
  const sentAs = new Map<unknown, unknown>();
  return (id, isCall) => {
    if (!isCall) return sentAs.get(id) ?? id;
    const use = (uses.get(id) ?? 0) + 1;
    const sent = use === 1 ? id : portable(`${id}:${use}`, shortestIdLimit);
    uses.set(id, use);
    sentAs.set(id, sent).set(portable(String(id), shortestIdLimit), sent);
    return sent;
  };
}

/** Whether output of a type that Terret does not know might make a client act. */
export function mightBeCall(output: JsonObject): boolean {
  const keys = ['name', 'input', 'arguments', 'call_id', 'action', 'operation', 'command'];
  return /call|use|request/.test(String(output.type)) || keys.some((key) => key in output);
}

export function ungated(type: unknown, bill: Bill | undefined): Ending {
  const message = `The response holds output of type ${JSON.stringify(type)}, which may be a call that Terret cannot gate. Turn off the feature that makes it.`;
  return { outcome: 'failed', message, status: 400, bill };
}

/** Verdicts go by id, so a reply is whole only if each call has its own. */
export function completeEnding(reply: Reply, bill: Bill | undefined): Ending {
  const ids = new Set(reply.calls.map((call) => call.id));
  if (ids.has('') || ids.size < reply.calls.length) {
    return { outcome: 'failed', message: 'The provider sent calls with a missing or repeated id.', bill };
  }
  return { outcome: 'complete', reply: ids.size > 0 ? { ...reply, stop: 'calls' } : reply, bill };
}
