import type { JsonObject } from '@terret/protocol';
import { objectsOf } from '../shared/json.ts';
import type { Item } from '../wire.ts';
import { isRemote } from './items.ts';

/** Every tool on offer: the request's, those that items load later, and the members of namespaces. */
export function toolsOf(
  params: JsonObject,
  items: readonly Item[],
): Array<{ tool: JsonObject; namespace?: unknown }> {
  const loaders = items.filter(
    (item) => item.type === 'additional_tools' || item.type === 'tool_search_output',
  );
  return [params, ...loaders]
    .flatMap((holder) => objectsOf(holder.tools))
    .flatMap((tool) =>
      tool.type === 'namespace'
        ? objectsOf(tool.tools).map((member) => ({ tool: member, namespace: tool.name }))
        : [{ tool }],
    );
}

/** The type of the item by which the model asks the client to run a tool. Undefined if the provider runs it. */
export function clientCallType(tool: JsonObject): string | undefined {
  switch (tool.type) {
    case 'function':
    case 'apply_patch':
    case 'local_shell':
    case 'computer':
      return `${tool.type}_call`;
    case 'custom':
      return 'custom_tool_call';
    case 'computer_use_preview':
      return 'computer_call';
    case 'shell':
      return isRemote(tool.environment) ? undefined : 'shell_call';
    case 'tool_search':
      return tool.execution === 'client' ? 'tool_search_call' : undefined;
    default:
      return undefined;
  }
}
