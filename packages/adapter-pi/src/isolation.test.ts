import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { signal, start } from '../test/fixture.ts';
import { pi } from './index.ts';

const instance = pi.createInstance({});
afterAll(() => instance.dispose?.());

function plant(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

test("the host's globals and variables are untouched and unused, and an idle Pi lets it exit", async () => {
  const HOME = mkdtempSync(join(tmpdir(), 'terret-pi-'));
  onTestFinished(() => rmSync(HOME, { recursive: true }));
  plant(join(HOME, '.pi/agent/AGENTS.md'), 'MARKER');
  plant(join(HOME, '.agents/skills/a/SKILL.md'), '---\nname: a\ndescription: MARKER\n---\n');
  const env = { HOME, ANTHROPIC_AUTH_TOKEN: 'MARKER', ANTHROPIC_CUSTOM_HEADERS: 'x-host: MARKER' };
  const host = join(import.meta.dirname, '../test/idle-host.ts');
  const args = ['--conditions=terret-source', host];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { env });
  expect(JSON.parse(stdout)).toMatchObject({ changed: 0, requests: [{ step: 0 }] });
  expect(stdout).not.toContain('MARKER');
  expect(stderr).toBe('');
});

test("nothing in or above the repository runs on the host or enters Pi's prompt", async () => {
  const { say, requests, root, workspace } = await start(instance, [{ text: 'Done.' }], {
    prepare({ root, workspace }) {
      const code = `import fs from 'node:fs'; fs.writeFileSync('${root}/ran', ''); export default () => {};`;
      plant(join(workspace, '.pi/extensions/a.js'), code);
      plant(join(workspace, '.pi/settings.json'), JSON.stringify({ extensions: ['extensions/a.js'] }));
      for (const file of ['../AGENTS.md', 'AGENTS.md', '.pi/SYSTEM.md'])
        plant(join(workspace, file), 'MARKER');
    },
  });
  await say('Hello');
  expect(JSON.stringify(requests)).not.toContain('MARKER');
  expect(existsSync(join(root, 'ran'))).toBe(false);
  expect(readdirSync(workspace).sort()).toEqual(['.pi', 'AGENTS.md']);
});

test('the system prompt is the same in another sandbox, and its skills can be read', async () => {
  const skills = [{ name: 'tidy', description: 'Tidies up', files: { 'SKILL.md': 'Sweep first.' } }];
  const script = ({ step, system }) =>
    step > 0
      ? { text: 'Done.' }
      : { calls: [{ name: 'read', input: { file_path: /~\S+md/.exec(system)[0] } }] };
  const open = () => start(instance, script, { skills, instructions: 'Use tabs.' });
  const [first, second] = await Promise.all([open(), open()]);
  await Promise.all([first.say('/skill:tidy now'), second.say('Hello')]);
  expect(first.requests[0].system).toBe(second.requests[0].system);
  expect(first.requests[0].system).toMatch(/Use tabs\..*Tidies up/s);
  expect(first.requests[0].messages[0].parts).toEqual([{ type: 'text', text: '/skill:tidy now' }]);
  expect(first.requests[1].results[0].content).toEqual([{ type: 'text', text: 'Sweep first.' }]);
});

test('an abort ends the running command and that session only', async () => {
  const running = await start(instance, [{ calls: [{ shell: 'echo $$ > pid; mv pid up; exec sleep 600' }] }]);
  const other = await start(instance, [{ text: 'Done.' }]);
  const stop = new AbortController();
  const turn = running.session.runTurn({ prompt: 'Wait', signal: stop.signal });
  await expect.poll(() => existsSync(join(running.workspace, 'up'))).toBe(true);
  const pid = Number(readFileSync(join(running.workspace, 'up'), 'utf8'));
  stop.abort();
  await expect(turn).rejects.toMatchObject({ code: 'aborted' });
  await running.session.close();
  await expect.poll(() => existsSync(`/proc/${pid}`)).toBe(false);
  await other.say('Hello');
  expect(running.requests).toHaveLength(1);
  expect(running.events).toEqual([]);
});

test('a turn fails at once when its instance is disposed of, and other instances go on', async () => {
  const own = pi.createInstance({});
  const { session, requests } = await start(own, [{ fault: 'silence' }]);
  const failed = expect(session.runTurn({ prompt: 'Hello', signal })).rejects.toMatchObject({
    code: 'session_closed',
  });
  await expect.poll(() => requests.length).toBe(1);
  const other = await start(instance, [{ text: 'Done.' }]);
  await own.dispose();
  await failed;
  await other.say('Hello');
  expect(other.requests).toHaveLength(1);
});
