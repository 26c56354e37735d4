import type { SessionUpdate, ToolCallContent } from '@agentclientprotocol/sdk';
import type { HarnessEvent } from '@terret/harness-core';
import type { Content } from '@terret/protocol';

function toContent(items: ToolCallContent[]): Content {
  return items.flatMap((item): Content => {
    const block = item.type === 'content' ? item.content : undefined;
    if (block?.type === 'text') return [{ type: 'text', text: block.text }];
    return block?.type === 'image' ? [{ type: 'image', mediaType: block.mimeType, data: block.data }] : [];
  });
}

/** Follows a session's updates, and emits each call's result as it ends. */
export function watchResults(emit: (event: HarnessEvent) => void): (update: SessionUpdate) => void {
  // An update has only the fields that changed.
  const shown = new Map<string, ToolCallContent[]>();
  return (update) => {
    if (update.sessionUpdate !== 'tool_call' && update.sessionUpdate !== 'tool_call_update') return;
    const { toolCallId: call, status } = update;
    const items = update.content ?? shown.get(call) ?? [];
    if (status !== 'completed' && status !== 'failed') return void shown.set(call, items);
    shown.delete(call);
    emit({ type: 'result', call, content: toContent(items), isError: status === 'failed' });
  };
}
