import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ScriptedReply } from '@terret/testkit';

export const prompt = 'Fix the failing leap year test';

/** The long command writes this as it starts. */
export const marker = 'soak.log';

const [bug, fix] = ['year % 4 === 0', 'year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0)'];

const files = {
  '.gitignore': `${marker}\n`,
  'leap.mjs': `export function isLeapYear(year) {\n  return ${bug};\n}\n`,
  'test.mjs': `import { isLeapYear } from './leap.mjs';

const years = [[2024, true], [2023, false], [2000, true], [1900, false]];
const wrong = years.filter(([year, leap]) => isLeapYear(year) !== leap);
console.log(wrong.length ? \`FAIL isLeapYear(\${wrong[0][0]})\` : \`PASS \${years.length} years\`);
process.exitCode = wrong.length ? 1 : 0;
`,
  'soak.sh': `echo started >> ${marker}\nsleep 100\n`,
};

export const script: ScriptedReply[] = [
  {
    text: 'I will run the test and read the code.',
    calls: [{ shell: 'node test.mjs' }, { name: 'Read', input: { file_path: 'leap.mjs' } }],
  },
  {
    text: 'A century is a leap year only if 400 divides it.',
    calls: [{ name: 'Edit', input: { file_path: 'leap.mjs', old_string: bug, new_string: fix } }],
  },
  { text: 'Now the long soak test.', calls: [{ shell: 'sh soak.sh' }] },
  {
    text: 'The soak test was interrupted. I will check that my edit is still there.',
    calls: [{ shell: 'node test.mjs' }],
  },
  { text: 'Fixed: 1900 is no longer a leap year, and the test passes.' },
];

export function createSample(repo: string, path: string | undefined): void {
  mkdirSync(repo);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(repo, name), text);
  const identity = ['-c', 'user.name=Terret demo', '-c', 'user.email=demo@example.com'];
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'Add isLeapYear'],
  ]) {
    // With no HOME, none of the user's hooks or signing settings apply.
    execFileSync('git', [...identity, ...args], { cwd: repo, env: { PATH: path }, stdio: 'pipe' });
  }
}
