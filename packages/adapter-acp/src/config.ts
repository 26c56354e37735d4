import { posix } from 'node:path';
import type { WireName } from '@terret/protocol';
import { z } from 'zod';
import type { ToolRole } from './classify.ts';

/** Any ACP v1 agent. `args`, and the values of `env` and `files`, may hold placeholders. */
export interface AcpConfig {
  /** An absolute path, or a name on the sandbox's PATH. */
  command: string;
  args?: string[];
  env?: Record<string, string>;
  /** Written before the agent starts, by their paths under the sandbox's HOME. */
  files?: Record<string, string>;
  /** Host paths that the agent needs beside its command, such as its install folder. */
  readOnly?: string[];
  wire: WireName;
  /** The agent's own tools, by the names that the model sees. Any other call is of kind `other`. */
  tools?: Record<string, ToolRole>;
  /** What the agent puts before the name of a tool of the MCP server `host`. Host tools need it. */
  hostToolPrefix?: string;
  /** How the system prompt of the agent's compaction requests begins. */
  compactionPrompt?: string;
}

const names = ['url', 'token', 'model', 'home', 'instructions'] as const;
const placeholder = /\{\{\s*(\w+)\s*\}\}/g;

export type Placeholders = Record<(typeof names)[number], string>;

export const placeholdersIn = (text: string): string[] =>
  [...text.matchAll(placeholder)].map(([, name = '']) => name);

export const fill = (text: string, values: Placeholders): string =>
  text.replace(placeholder, (_, name: keyof Placeholders) => values[name]);

const template = z
  .string()
  .refine(
    (text) => placeholdersIn(text).every((name) => names.some((known) => known === name)),
    `has an unknown placeholder. Use ${names.map((name) => `{{${name}}}`).join(', ')}`,
  );

const isUnderHome = (path: string): boolean => !/^(\/|~|\.\.?(\/|$))/.test(posix.normalize(path));

export const configSchema: z.ZodType<AcpConfig> = z.strictObject({
  command: z
    .string()
    .regex(/^(\/.+|[^/\s]+)$/, 'must be an absolute path or a bare name, with its arguments in `args`'),
  args: z.array(template).optional(),
  env: z.record(z.string(), template).optional(),
  files: z
    .record(z.string(), template)
    .refine((files) => Object.keys(files).every(isUnderHome), 'paths must be relative to HOME, and inside it')
    .optional(),
  readOnly: z.array(z.string().startsWith('/', 'must be an absolute path')).optional(),
  wire: z.enum(['anthropic', 'openai-responses', 'openai-chat']),
  tools: z
    .record(
      z.string(),
      z.strictObject({
        kind: z.enum(['read', 'edit', 'shell', 'network', 'question', 'other']),
        from: z.string().optional(),
      }),
    )
    .optional(),
  hostToolPrefix: z.string().optional(),
  compactionPrompt: z.string().min(1).optional(),
});
