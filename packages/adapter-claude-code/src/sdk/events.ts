import type { SDKMessage, SDKResultMessage } from '@anthropic-ai/claude-agent-sdk/core';
import type { HarnessEvent } from '@terret/harness-core';
import { TerretError } from '@terret/protocol';
import { fromBlocks } from '../content.ts';

/** What a message of the SDK tells that the port cannot see for itself. */
export function* eventsOf(message: SDKMessage): Generator<HarnessEvent> {
  if (message.type === 'system' && message.subtype === 'compact_boundary') yield { type: 'compacted' };
  if (message.type !== 'assistant' && message.type !== 'user') return;
  const { content } = message.message;
  const parent = message.parent_tool_use_id;
  for (const block of typeof content === 'string' ? [] : content) {
    if (block.type === 'tool_use' && parent) yield { type: 'parent', call: block.id, parent };
    if (block.type === 'tool_result') {
      const isError = block.is_error === true;
      yield { type: 'result', call: block.tool_use_id, content: fromBlocks(block.content), isError };
    }
  }
}

/** Claude Code ends a turn that the provider refused with the subtype `success`, and a flag. */
export function failureOf(result: SDKResultMessage): TerretError | undefined {
  if (result.subtype !== 'success') {
    return new TerretError('harness_crashed', `Claude Code failed: ${result.errors.join('; ')}`);
  }
  if (!result.is_error) return undefined;
  return new TerretError('provider_error', result.result, { status: result.api_error_status ?? undefined });
}
