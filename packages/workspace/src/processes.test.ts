import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { run, runTogether } from './processes.ts';

const place = { cwd: '/', env: { PATH: '/usr/bin:/bin' }, settings: ['WORD=a b'] };

test('commands that start together end as each does alone', async () => {
  const commands = [
    ['printf', '%s\\0', '$(echo no)', '"; exit 9 #', '', '*', 'two\nlines', '5', '6', '7', '8'],
    ['sh', '-c', 'echo "$WORD"; printf "=0\\n=7" >&2; exit 3'],
    ['seq', '200000'],
    ['false'],
  ];
  const alone = await Promise.all(commands.map((command) => run(place, command, {})));
  const plain = (exits) => exits.map(({ stdout, ...rest }) => ({ ...rest, stdout: `${stdout}` }));
  expect(plain(await Promise.all(runTogether(place, commands)))).toEqual(plain(alone));
});

test('a killed command, a missing one and a missing folder are each told apart', async () => {
  const commands = [['sh', '-c', 'kill -9 $$'], ['no-such-program']];
  expect(await Promise.all(runTogether(place, commands))).toMatchObject([
    { code: 'a signal' },
    { code: 127 },
  ]);
  const nowhere = { ...place, cwd: '/no/such/folder' };
  for (const exit of await Promise.allSettled([
    ...runTogether(nowhere, commands),
    run(nowhere, ['true'], {}),
  ]))
    expect(exit).toMatchObject({ reason: { code: 'ENOENT' } });
});

test('a command ends if its reader has gone before it starts', async () => {
  const { code } = await run(place, ['yes'], { output: new PassThrough().destroy() });
  expect(code).not.toBe(0);
});
