import type { Content, ImagePart, JsonObject, Message } from '@terret/protocol';
import { z } from 'zod';

export const dataUrl = ({ mediaType, data }: ImagePart): string => `data:${mediaType};base64,${data}`;

const toInput = (part: Content[number]): JsonObject =>
  part.type === 'text'
    ? { type: 'input_text', text: part.text }
    : { type: 'input_image', image_url: dataUrl(part) };

/** A conversation as Responses API items, which is how Codex keeps its history. */
export function toItems(conversation: Message[]): JsonObject[] {
  const freeForm = new Set<string>();
  function toItem(role: Message['role'], part: Message['parts'][number]): JsonObject {
    if (part.type === 'call') {
      const { id: call_id, name, input } = part;
      if (typeof input !== 'string')
        return { type: 'function_call', call_id, name, arguments: JSON.stringify(input ?? {}) };
      freeForm.add(call_id);
      return { type: 'custom_tool_call', call_id, name, input };
    }
    if (part.type === 'result') {
      const type = freeForm.has(part.call) ? 'custom_tool_call_output' : 'function_call_output';
      return { type, call_id: part.call, output: part.content.map(toInput) };
    }
    const spoken = role === 'assistant' && { type: 'output_text' };
    return { type: 'message', role, content: [{ ...toInput(part), ...spoken }] };
  }
  return conversation.flatMap(({ role, parts }) => parts.map((part) => toItem(role, part)));
}

const Part = z.object({ text: z.string().optional(), image_url: z.string().optional() });
export const Output = z.union([z.string(), z.array(Part)]);

/** The text and images of a call's output. */
export function fromOutput(output: z.infer<typeof Output>): Content {
  const parts: Array<z.infer<typeof Part>> = typeof output === 'string' ? [{ text: output }] : output;
  return parts.flatMap(({ text, image_url = '' }): Content => {
    if (text !== undefined) return [{ type: 'text', text }];
    const [prefix, mediaType] = /^data:([^;]+);base64,/.exec(image_url) ?? [];
    return prefix && mediaType ? [{ type: 'image', mediaType, data: image_url.slice(prefix.length) }] : [];
  });
}
