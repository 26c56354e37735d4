import type { ToolResult } from '@terret/harness-core';
import { type Content, textOf } from '@terret/protocol';

/** A harness reports a result as text, or as any JSON value. */
export function toContent(output: unknown): Content {
  return [{ type: 'text', text: typeof output === 'string' ? output : JSON.stringify(output ?? null) }];
}

/** The AI SDK has no image in a host tool's output, so the model is told of each one left out. */
export function toTextOutput({ content, isError }: ToolResult): string {
  const text = textOf(
    content.map((part) =>
      part.type === 'text' ? part : { type: 'text', text: '[An image that this harness cannot show]' },
    ),
  );
  if (isError) throw new Error(text);
  return text;
}
