import type { CallPart, Content, Message, ResultPart, TextPart } from '@terret/protocol';

/** What the model said, or everything that it was told before it spoke again. */
export type Turn =
  | { role: 'assistant'; parts: Array<TextPart | CallPart> }
  | { role: 'user'; results: ResultPart[]; content: Content };

const imageTypes = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

export const textPart = (text: string): TextPart => ({ type: 'text', text });
export const leftOut = (what: string): TextPart => textPart(`[${what} was left out]`);

/** Providers refuse blank text, half a surrogate pair, and images of other types. */
function sendable(content: Content): Content {
  return content.flatMap((part): Content => {
    if (part.type === 'text') return part.text.trim() === '' ? [] : [textPart(part.text.toWellFormed())];
    return [imageTypes.includes(part.mediaType) ? part : leftOut(`An image of type ${part.mediaType}`)];
  });
}

export function sendableResult(result: ResultPart): ResultPart {
  const content = sendable(result.content);
  const silent = result.isError && content.length === 0;
  return { ...result, content: silent ? [textPart('The call failed with no output.')] : content };
}

/**
 * Alternating turns in which each call is answered in the next turn. The messages may be one run of
 * a longer conversation, so results at its start and calls at its end are left for the neighbours.
 * System messages become user text, since not every model takes them in mid-conversation.
 */
export function toTurns(messages: readonly Message[]): Turn[] {
  const turns: Turn[] = [];
  /** Each unanswered call, with the place of the turn that must answer it. */
  const open = new Map<string, number>();
  const answer = (place: number, result: ResultPart): void => {
    const turn = turns[place];
    if (turn?.role === 'user') turn.results.push(sendableResult(result));
  };
  const abandon = (call: string, place: number): void =>
    answer(place, { type: 'result', call, content: [textPart('No result was recorded.')], isError: true });

  const say = (part: TextPart | CallPart): void => {
    const last = turns.at(-1);
    if (last?.role === 'assistant') last.parts.push(part);
    else turns.push({ role: 'assistant', parts: [part] });
    if (part.type !== 'call') return;
    const earlier = open.get(part.id);
    if (earlier !== undefined) abandon(part.id, earlier);
    open.set(part.id, turns.length);
  };
  const tell = (content: Content): void => {
    const last = turns.at(-1);
    if (last?.role === 'user') last.content.push(...content);
    else turns.push({ role: 'user', results: [], content });
  };
  const report = (result: ResultPart): void => {
    tell([]);
    const place = open.get(result.call) ?? (turns.length === 1 ? 0 : undefined);
    open.delete(result.call);
    if (place !== undefined) answer(place, result);
    else tell([textPart(`Result of call ${result.call}:`), ...sendable(result.content)]);
  };

  for (const { role, parts } of messages) {
    for (const part of parts) {
      if (part.type === 'call') say(part);
      else if (part.type === 'result') report(part);
      else {
        for (const kept of sendable([part])) {
          if (role === 'assistant' && kept.type === 'text') say(kept);
          else tell([kept]);
        }
      }
    }
  }
  for (const [call, place] of open) if (place < turns.length - 1) abandon(call, place);
  return turns.filter((turn) => turn.role === 'assistant' || turn.results.length + turn.content.length > 0);
}
