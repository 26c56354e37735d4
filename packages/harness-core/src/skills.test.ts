import { expect, test } from 'vitest';
import type { SandboxSession } from './sandbox.ts';
import { instructionsWithSkills } from './skills.ts';

async function give(name: string, files: Record<string, string>, builtinTools = true) {
  const written: string[] = [];
  const writeTextFile = async ({ path }: { path: string }) => void written.push(path);
  const sandbox = { homeDirectory: '/home/a', writeTextFile } as unknown as SandboxSession;
  const skills = [{ name, description: 'Cuts a release', files }];
  return {
    written,
    text: await instructionsWithSkills({ sandbox, instructions: 'Be brief.', skills, builtinTools }),
  };
}

test('a skill is written under HOME and listed by its path, without its body', async () => {
  const { written, text } = await give('release', { 'SKILL.md': 'BODY', 'bin/tag.sh': '' });
  const folder = '/home/a/.terret/skills/release';
  expect(written).toEqual([`${folder}/SKILL.md`, `${folder}/bin/tag.sh`]);
  expect(text).toMatch(/^Be brief\./);
  expect(text).toContain(`release: Cuts a release (${folder}/SKILL.md)`);
  expect(text).not.toContain('BODY');
});

test('a model that cannot read files gets the body', async () => {
  expect((await give('release', { 'SKILL.md': 'BODY' }, false)).text).toContain('BODY');
});

test.each([
  ['../..', 'SKILL.md'],
  ['release', '../../../.bashrc'],
])('the skill %s cannot write %s outside its folder', async (name, file) => {
  await expect(give(name, { [file]: '' })).rejects.toMatchObject({ code: 'invalid_config' });
});
