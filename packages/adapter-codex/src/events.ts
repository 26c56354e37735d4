import type { OpenOptions } from '@terret/harness-core';
import { dataUrl, fromOutput, Output } from './items.ts';
import type { Rpc } from './rpc.ts';

interface ItemCompleted {
  threadId: string;
  item: { type: string; id: string; status?: string; tool?: string; receiverThreadIds?: string[] };
}

interface RawItem {
  threadId: string;
  item: { type: string; call_id?: string; output?: unknown };
}

/** Reports results, parents and compactions, and runs the host's tools. `main` is the session's thread. */
export function relayEvents(rpc: Rpc, main: string, options: OpenOptions): void {
  const { emit, callHostTool } = options;
  /** Codex echoes what it is seeded with, and the log already has those results. */
  const seeded = new Set(
    options.conversation.flatMap(({ parts }) =>
      parts.flatMap((part) => (part.type === 'result' ? part.call : [])),
    ),
  );
  /** The call that started each subagent's thread. */
  const spawners = new Map<string, string>();
  /** An output has no error flag on this wire. */
  const failed = new Set<string>();

  rpc.on('item/completed', ({ threadId, item }: ItemCompleted) => {
    if (item.type === 'contextCompaction' && threadId === main) emit({ type: 'compacted' });
    if (item.tool === 'spawnAgent') for (const id of item.receiverThreadIds ?? []) spawners.set(id, item.id);
    if (item.status === 'failed') failed.add(item.id);
  });

  // Raw items have a result in the very words that the model will be sent.
  rpc.on('rawResponseItem/completed', ({ threadId, item }: RawItem) => {
    const call = item.call_id;
    if (!call) return;
    const parent = spawners.get(threadId);
    if (item.type.endsWith('_output')) {
      if (seeded.delete(call)) return;
      emit({
        type: 'result',
        call,
        content: fromOutput(Output.parse(item.output)),
        isError: failed.delete(call),
      });
    } else if (parent) emit({ type: 'parent', call, parent });
  });

  rpc.on('item/tool/call', async (call: { callId: string; tool: string; arguments: unknown }) => {
    const { content, isError } = await callHostTool({
      id: call.callId,
      name: call.tool,
      input: call.arguments,
    });
    const contentItems = content.map((part) =>
      part.type === 'text'
        ? { type: 'inputText', text: part.text }
        : { type: 'inputImage', imageUrl: dataUrl(part) },
    );
    return { contentItems, success: !isError };
  });
}
