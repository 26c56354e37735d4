import { posix } from 'node:path';
import { TerretError } from '@terret/protocol';
import type { OpenOptions } from './harness-session.ts';

/**
 * Gives skills to a harness without its own loader, which may run a skill's hooks and inline
 * commands where the gate cannot see them. It writes each folder under the sandbox's HOME, and
 * returns `instructions` with a list that sends the model there. A model with no tool to read
 * files gets each SKILL.md in full instead.
 */
export async function instructionsWithSkills(
  options: Pick<OpenOptions, 'sandbox' | 'instructions' | 'skills' | 'builtinTools'>,
  under = '.terret/skills',
): Promise<string> {
  const { sandbox, instructions, skills, builtinTools } = options;
  if (skills.length === 0) return instructions;
  const root = posix.join(sandbox.homeDirectory, under);
  const entries: string[] = [];
  for (const { name, description, files } of skills) {
    if (!builtinTools) {
      entries.push(`\n## ${name}\n${description}\n\n${files['SKILL.md']}`);
      continue;
    }
    const folder = posix.join(root, name);
    for (const [file, content] of Object.entries(files)) {
      const path = posix.join(folder, file);
      if (!folder.startsWith(`${root}/`) || !path.startsWith(`${folder}/`)) {
        throw new TerretError('invalid_config', `The skill "${name}" has a path outside its folder: ${file}`);
      }
      await sandbox.writeTextFile({ path, content });
    }
    entries.push(`- ${name}: ${description} (${folder}/SKILL.md)`);
  }
  const use = builtinTools ? 'read its SKILL.md first, and follow it' : 'follow it';
  return [instructions, '', '# Skills', `When a task fits a skill below, ${use}.`, ...entries]
    .join('\n')
    .trim();
}
