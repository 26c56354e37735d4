import type { HarnessV1, HarnessV1Skill } from '@ai-sdk/harness';
import { HarnessAgent } from '@ai-sdk/harness/agent';
import type { OpenOptions, Skill } from '@terret/harness-core';
import { jsonSchema, type ToolSet, tool } from 'ai';
import type { HarnessBinding } from './binding.ts';
import { toTextOutput } from './results.ts';

/** The AI SDK writes a SKILL.md of its own from `content`; a file of that name replaces it. */
function toSkill({ name, description, files }: Skill): HarnessV1Skill {
  const entries = Object.entries(files).map(([path, content]) => ({ path, content }));
  return { name, description, content: files['SKILL.md'] ?? '', files: entries };
}

function toTools(options: OpenOptions, binding: HarnessBinding): ToolSet {
  const { callId = ({ id }) => id, toolOutput = toTextOutput } = binding;
  const entries = options.hostTools.map(({ name, description, inputSchema }) => [
    name,
    tool({
      description,
      inputSchema: jsonSchema(inputSchema),
      async execute(input, { toolCallId }) {
        const id = callId({ id: toolCallId, isHostTool: true });
        return toolOutput(await options.callHostTool({ id, name, input }));
      },
    }),
  ]);
  return Object.fromEntries(entries);
}

export function createAgent(
  harness: HarnessV1,
  options: OpenOptions,
  binding: HarnessBinding,
): HarnessAgent<HarnessV1, ToolSet> {
  const tools = toTools(options, binding);
  return new HarnessAgent({
    harness,
    model: binding.model,
    instructions: options.instructions || undefined,
    skills: options.skills.map(toSkill),
    tools,
    ...(!options.builtinTools && { activeTools: Object.keys(tools) }),
    // The gate has decided every call before the harness sees it.
    permissionMode: 'allow-all',
    sandboxConfig: { workDir: '.ai-sdk' },
  });
}
