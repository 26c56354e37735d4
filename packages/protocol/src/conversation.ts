import type { Static } from 'typebox';
import { Count, Name, Strict } from './schema.ts';
import { Type } from './type.ts';

export const WireName = Type.Enum(['anthropic', 'openai-responses', 'openai-chat']);
export type WireName = Static<typeof WireName>;

/** The four counts do not overlap. `output` includes reasoning. */
export const Usage = Strict({ input: Count, cacheRead: Count, cacheWrite: Count, output: Count });
export type Usage = Static<typeof Usage>;

/** One tool call, under the model's own id. A free-form tool's `input` is a string. */
export const Call = Strict({ id: Name, name: Type.String(), input: Type.Unknown() });
export type Call = Static<typeof Call>;

export const CallKind = Type.Enum(['read', 'edit', 'shell', 'network', 'question', 'other']);
export type CallKind = Static<typeof CallKind>;

/** What a call does, in terms that are the same for every harness. The policy reads only this. */
export const CallTraits = Strict({
  kind: CallKind,
  command: Type.Optional(Type.String({ description: 'The shell line of a shell call' })),
  paths: Type.Optional(Type.Array(Type.String(), { description: 'Every path that it reads or edits' })),
  url: Type.Optional(Type.String({ description: 'The address of a network call' })),
  question: Type.Optional(Type.String({ description: 'What a question asks the user' })),
});
export type CallTraits = Static<typeof CallTraits>;

export type TextPart = { type: 'text'; text: string };
/** `data` is base64. */
export type ImagePart = { type: 'image'; mediaType: string; data: string };
export type Content = Array<TextPart | ImagePart>;
export type CallPart = { type: 'call' } & Call;
export type ResultPart = { type: 'result'; call: string; content: Content; isError: boolean };

/**
 * A conversation in no provider's dialect: what seeds a harness, and what crosses between wires.
 * Reasoning is sealed to its provider and is not here. A call's result is in a later user message.
 */
export type Message =
  | { role: 'system'; parts: TextPart[] }
  | { role: 'user'; parts: Array<TextPart | ImagePart | ResultPart> }
  | { role: 'assistant'; parts: Array<TextPart | CallPart> };

/** The text parts of a message or of some content, one to a line. */
export function textOf(parts: ReadonlyArray<Message['parts'][number]>): string {
  return parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n');
}
