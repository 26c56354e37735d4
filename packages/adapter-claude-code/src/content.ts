import type { Content, JsonObject, Message } from '@terret/protocol';
import { z } from 'zod';

/** A part of the conversation as a Messages API block. */
export function toBlock(part: Message['parts'][number]): JsonObject {
  switch (part.type) {
    case 'text':
      return { type: 'text', text: part.text };
    case 'image':
      return { type: 'image', source: { type: 'base64', media_type: part.mediaType, data: part.data } };
    case 'call': {
      // Another harness's free-form call has a string for its input; this wire takes only objects.
      const input = z.looseObject({}).safeParse(part.input).data ?? { input: part.input };
      return { type: 'tool_use', id: part.id, name: part.name, input };
    }
    case 'result': {
      const content = part.content.map(toBlock);
      return { type: 'tool_result', tool_use_id: part.call, content, is_error: part.isError };
    }
  }
}

const Block = z.union([
  z.object({ type: z.literal('text'), text: z.string() }),
  z
    .object({ type: z.literal('image'), source: z.object({ media_type: z.string(), data: z.string() }) })
    .transform(({ type, source }) => ({ type, mediaType: source.media_type, data: source.data })),
]);

/** The text and images of a tool result. The next request carries any other kind of block. */
export function fromBlocks(content: string | unknown[] = []): Content {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return content.flatMap((block) => Block.safeParse(block).data ?? []);
}
