import type { JsonObject } from '@terret/protocol';
import { objectsOf, stringOf } from '../shared/json.ts';
import type { Item } from '../wire.ts';

const blocksOf = (messages: Item[]): JsonObject[] =>
  messages.flatMap((message) => objectsOf(message.content));
const isPlain = (message: Item): boolean => Object.keys(message).length === 2;

/**
 * Everything between two assistant messages. Results must come first, and a system message must
 * follow a user turn and precede the assistant's, so a later user message goes in ahead of it.
 */
function arrangeTurn(run: Item[], previous: Item | undefined): Item[] {
  const blocks = blocksOf(run.filter((message) => message.role === 'user'));
  const systems = run.filter((message) => message.role === 'system');
  if (blocks.length === 0) {
    const afterServerTool = stringOf(objectsOf(previous?.content).at(-1)?.type).endsWith('_tool_result');
    const content = blocksOf(systems);
    return afterServerTool || content.length === 0 ? systems : [{ role: 'user', content }];
  }
  const results = blocks.filter((block) => block.type === 'tool_result');
  const user = {
    role: 'user',
    content: [...results, ...blocks.filter((block) => block.type !== 'tool_result')],
  };
  // A system message with no content only sets options for the turn that it precedes.
  const firstSpoken = run.findIndex((message) => objectsOf(message.content).length > 0);
  const before = run.slice(0, firstSpoken).filter((message) => message.role === 'system');
  const after = systems.slice(before.length);
  const joined =
    after.length > 1 && after.every(isPlain) ? [{ role: 'system', content: blocksOf(after) }] : after;
  return [...before, user, ...joined];
}

/** Other providers reuse call ids from step to step; this one wants each once in a conversation. */
function withUniqueIds(messages: Item[]): Item[] {
  const uses = new Map<unknown, number>();
  const rename = (block: JsonObject): JsonObject => {
    if (block.type === 'tool_use') uses.set(block.id, (uses.get(block.id) ?? 0) + 1);
    else if (block.type !== 'tool_result') return block;
    const key = block.type === 'tool_use' ? 'id' : 'tool_use_id';
    const use = uses.get(block[key]) ?? 1;
    return use === 1 ? block : { ...block, [key]: `${block[key]}_again${use}` };
  };
  return messages.map((message) => ({ ...message, content: objectsOf(message.content).map(rename) }));
}

/** Makes joined runs of messages legal. Nothing changes before the last assistant message when more are added. */
export function arrange(items: Item[]): Item[] {
  const messages: Item[] = [];
  let run: Item[] = [];
  for (const item of items) {
    if (item.role !== 'assistant') run.push(item);
    else if (objectsOf(item.content).length > 0) {
      messages.push(...arrangeTurn(run, messages.at(-1)));
      run = [];
      const last = messages.at(-1);
      if (last?.role === 'assistant')
        messages[messages.length - 1] = { ...last, content: blocksOf([last, item]) };
      else messages.push(item);
    }
  }
  return withUniqueIds([...messages, ...arrangeTurn(run, messages.at(-1))]);
}
