import type { SDKMessage, SDKResultMessage } from '@anthropic-ai/claude-agent-sdk/core';
import type { HarnessEvent, HarnessSession, OpenOptions } from '@terret/harness-core';
import { TerretError } from '@terret/protocol';
import { fromBlocks } from './content.ts';
import type { Prompt } from './live.ts';

/** A way to reach a live Claude Code. */
export interface Transport {
  /** Resolves once `onMessage` has had the prompt's result. */
  send(prompt: Prompt, onMessage: (message: SDKMessage) => void, signal: AbortSignal): Promise<void>;
  close(): Promise<void>;
}

/** What a message tells that the port cannot see for itself. */
function* eventsOf(message: SDKMessage): Generator<HarnessEvent> {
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

function answerOf(result: SDKResultMessage | undefined): string {
  if (result?.subtype !== 'success') {
    throw new TerretError(
      'harness_crashed',
      `Claude Code failed: ${result?.errors.join('; ') ?? 'no result'}`,
    );
  }
  // A turn that the provider refused also has the subtype `success`.
  if (!result.is_error) return result.result;
  throw new TerretError('provider_error', result.result, { status: result.api_error_status ?? undefined });
}

export function toSession(transport: Transport, options: OpenOptions): HarnessSession {
  async function exchange(
    prompt: Prompt,
    signal: AbortSignal,
  ): Promise<{ answer: string; compacted: boolean }> {
    let result: SDKResultMessage | undefined;
    let compacted = false;
    function onMessage(message: SDKMessage): void {
      if (message.type === 'result') result = message;
      for (const event of eventsOf(message)) {
        compacted ||= event.type === 'compacted';
        options.emit(event);
      }
    }
    await transport.send(prompt, onMessage, signal);
    return { answer: answerOf(result), compacted };
  }

  return {
    close: transport.close,
    async runTurn({ prompt, effort = options.effort, signal }) {
      await exchange({ text: prompt, verbatim: true, effort }, signal);
    },
    async compact({ instructions = '', signal }) {
      const command = { text: `/compact ${instructions}`.trim(), verbatim: false, effort: options.effort };
      const { answer, compacted } = await exchange(command, signal);
      if (!compacted)
        throw new TerretError('provider_error', `Claude Code did not compact. ${answer}`.trim());
    },
  };
}
