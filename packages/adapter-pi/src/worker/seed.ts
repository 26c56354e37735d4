import { SessionManager } from '@earendil-works/pi-coding-agent';
import type { Content, Message } from '@terret/protocol';
import type { SessionSetup } from '../messages.ts';
import { apis, provider } from './model.ts';

type PiMessage = Parameters<SessionManager['appendMessage']>[0];
type PiContent = Extract<PiMessage, { role: 'toolResult' }>['content'];

export function toPiContent(content: Content): PiContent {
  return content.map((part) =>
    part.type === 'text' ? part : { type: 'image', mimeType: part.mediaType, data: part.data },
  );
}

function toReply({ parts }: Extract<Message, { role: 'assistant' }>, setup: SessionSetup): PiMessage {
  // With no usage, Pi estimates the conversation's size from its text.
  const zero = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  return {
    role: 'assistant',
    content: parts.map((part) =>
      part.type === 'text'
        ? part
        : { type: 'toolCall', id: part.id, name: part.name, arguments: toArguments(part.input) },
    ),
    api: apis[setup.wire],
    provider,
    model: setup.model,
    usage: { ...zero, totalTokens: 0, cost: { ...zero, total: 0 } },
    stopReason: parts.some((part) => part.type === 'call') ? 'toolUse' : 'stop',
    timestamp: 0,
  };
}

/** Another harness's free-form call has a string for its input. */
function toArguments(input: unknown): object {
  return typeof input === 'object' && input !== null ? input : { input };
}

/** Pi's history, held only in memory, starting as the session's conversation. */
export function seedHistory(setup: SessionSetup): SessionManager {
  const history = SessionManager.inMemory(setup.workingDirectory);
  // Pi would add this row after the seed, where a compaction takes it for the middle of a turn.
  history.appendThinkingLevelChange('off');
  const names = new Map<string, string>();
  for (const message of setup.conversation) {
    if (message.role === 'assistant') {
      for (const part of message.parts) if (part.type === 'call') names.set(part.id, part.name);
      history.appendMessage(toReply(message, setup));
      continue;
    }
    const said: Content = [];
    for (const part of message.parts) {
      if (part.type !== 'result') {
        said.push(part);
        continue;
      }
      history.appendMessage({
        role: 'toolResult',
        toolCallId: part.call,
        toolName: names.get(part.call) ?? '',
        content: toPiContent(part.content),
        isError: part.isError,
        timestamp: 0,
      });
    }
    if (said.length > 0) history.appendMessage({ role: 'user', content: toPiContent(said), timestamp: 0 });
  }
  return history;
}
