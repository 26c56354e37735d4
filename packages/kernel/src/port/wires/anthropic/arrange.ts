import type { JsonObject } from '@terret/protocol';
import { uniqueIds } from '../shared/calls.ts';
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

function withUniqueIds(messages: Item[]): Item[] {
  const unique = uniqueIds();
  const rename = (block: JsonObject): JsonObject => {
    if (block.type === 'tool_use') return { ...block, id: unique(block.id, true) };
    return block.type === 'tool_result' ? { ...block, tool_use_id: unique(block.tool_use_id, false) } : block;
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
