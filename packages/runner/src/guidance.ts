import { glob, readFile, realpath, stat } from 'node:fs/promises';
import { basename, join, relative, sep } from 'node:path';
import type { Skill } from '@terret/harness-core';
import { TerretError } from '@terret/protocol';

const instructionFiles = ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'];
const skillPatterns = ['.claude/skills/*/SKILL.md', '.agents/skills/*/SKILL.md'];
const fileLimit = 2 ** 20;
const skillFileLimit = 500;

/** A text file's content, unless it is absent, binary, or reached through a link that leaves `root`. */
async function readInside(root: string, path: string): Promise<string | undefined> {
  const real = await realpath(path).catch(() => undefined);
  const stats = real?.startsWith(root + sep) ? await stat(real) : undefined;
  if (!real || !stats?.isFile()) return undefined;
  if (stats.size > fileLimit)
    throw new TerretError(
      'invalid_config',
      `${relative(root, path)} is over the limit of 1 MB for instructions and skills.`,
    );
  const text = new TextDecoder().decode(await readFile(real));
  return text.includes('\0') ? undefined : text;
}

async function readSkill(root: string, folder: string): Promise<Skill> {
  const manifest = await readInside(root, join(folder, 'SKILL.md'));
  const refuse = (why: string): TerretError =>
    new TerretError('invalid_config', `The skill ${folder} ${why}.`);
  if (manifest === undefined) throw refuse('has no SKILL.md');
  const header = /^---\r?\n([\s\S]*?)\r?\n---/.exec(manifest)?.[1] ?? '';
  const { parse } = await import('yaml');
  const { name = basename(folder), description = '' } = parse(header, { logLevel: 'silent' }) ?? {};
  // The name becomes a folder in the harness's home.
  if (!/^[A-Za-z0-9][\w.-]{0,63}$/.test(String(name)))
    throw refuse('needs a name of letters, digits and "-"');
  const paths = (await Array.fromAsync(glob('**/*', { cwd: folder }))).sort();
  if (paths.length > skillFileLimit) throw refuse(`has over ${skillFileLimit} files`);
  const files: Record<string, string> = {};
  for (const path of paths) {
    const text = await readInside(root, join(folder, path));
    if (text !== undefined) files[path] = text;
  }
  return { name: String(name), description: String(description), files };
}

/** The skills that a contract names, by their folders on the host. */
export function readSkills(folders: readonly string[] = []): Promise<Skill[]> {
  return Promise.all(
    folders.map(async (folder) => readSkill(await realpath(folder).catch(() => folder), folder)),
  );
}

/** What a workspace tells an agent, from its root down to where the agent starts. Nothing in it is run. */
export async function readGuidance(
  workspace: string,
  subdirectory: string,
): Promise<{ instructions: string; skills: Skill[] }> {
  const root = await realpath(workspace);
  const names = subdirectory.split('/').filter(Boolean);
  const folders = [root, ...names.map((_, depth) => join(root, ...names.slice(0, depth + 1)))];
  // By text, because one file is often a link to the other.
  const texts = new Map<string, string>();
  const skills = new Map<string, Skill>();
  for (const folder of folders) {
    for (const path of instructionFiles.map((name) => join(folder, name))) {
      const text = await readInside(root, path);
      if (text?.trim() && !texts.has(text)) texts.set(text, relative(root, path));
    }
    for (const manifest of (await Array.fromAsync(glob(skillPatterns, { cwd: folder }))).sort()) {
      // The agent can write these, so a broken one is passed over: it must not make a session impossible to open.
      const skill = await readSkill(root, join(folder, manifest, '..')).catch(() => undefined);
      if (skill) skills.set(skill.name, skill);
    }
  }
  const instructions = [...texts]
    .map(([text, path]) => `The repository's ${path} says:\n\n${text}`)
    .join('\n\n');
  return { instructions, skills: [...skills.values()] };
}
