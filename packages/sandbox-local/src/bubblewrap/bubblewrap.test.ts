import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { fixture, plant } from '../../test/fixture.ts';
import { bubblewrap } from './bubblewrap.ts';
import { probe } from './probe.ts';

const found = await bubblewrap().probe();
beforeEach(({ skip }) => skip(found.status !== 'ready', found.message));

const script = (body) => `#!/bin/sh\n${body}\n`;

test('toolchains on the PATH work, while the home, credentials and checkout stay out', async () => {
  const { root, open } = fixture();
  const home = join(root, 'home');
  vi.stubEnv('HOME', home);
  onTestFinished(() => vi.unstubAllEnvs());
  const nvm = '.nvm/versions/node/v22';
  const secrets = [
    ...['.ssh/id', '.cargo/credentials.toml', `${nvm}/etc/npmrc`, '.local/share/app/auth.json', 'lib/notes'],
    ...['project/.env', 'project/lib/key', 'project/.git/config', '.pyenv/.git/config'],
  ];
  plant(home, {
    ...Object.fromEntries(secrets.map((name) => [name, 'MARKER'])),
    [`${nvm}/lib/node_modules/tool/cli`]: script('echo nvm'),
    [`${nvm}/bin/.keep`]: '',
    '.pyenv/shims/py-tool': script(`exec ${home}/.pyenv/versions/3/bin/python`),
    '.pyenv/versions/3/bin/python': script('echo pyenv'),
    '.cargo/bin/rustup': script('cat $RUSTUP_HOME/toolchains/stable'),
    '.rustup/toolchains/stable': 'rust\n',
    '.local/share/pipx/venvs/x/bin/pipx-tool': script(`cat ${home}/.local/share/pipx/venvs/x/lib/data`),
    '.local/share/pipx/venvs/x/lib/data': 'pipx\n',
    '.local/bin/.keep': '',
    'bin/own-tool': script('echo own'),
    'project/bin/project-tool': script('echo project'),
    'project/node_modules/.bin/dep-tool': script('echo $0'),
  });
  symlinkSync('../lib/node_modules/tool/cli', join(home, nvm, 'bin/nvm-tool'));
  symlinkSync(join(home, '.local/share/pipx/venvs/x/bin/pipx-tool'), join(home, '.local/bin/pipx-tool'));
  const entries = ['', 'bin', `${nvm}/bin`, '.pyenv/shims', '.cargo/bin', '.local/bin', 'absent'];
  const inProject = ['project', 'project/bin', 'project/node_modules/.bin'];
  const path = [...entries, ...inProject].map((entry) => join(home, entry)).join(':');
  const dependencies = [{ source: join(home, 'project/node_modules'), target: 'node_modules' }];
  const { sh } = await open(bubblewrap({ path: `.:/:${path}` }), { dependencies });

  const output = await sh('nvm-tool; py-tool; rustup; pipx-tool; own-tool; project-tool; dep-tool');
  expect(output.split('\n')).toEqual([
    'nvm',
    'pyenv',
    'rust',
    'pipx',
    'own',
    'project',
    '/workspace/node_modules/.bin/dep-tool',
  ]);
  expect(await sh(`grep -rl MARKER ${root}`)).toBe('');
  expect(await sh(`touch ${home}/bin/new`)).toContain('Read-only');
});

test('the agent has only loopback, no privileges, fixed paths and a /tmp shared by its commands', async () => {
  const { sh } = await fixture().open(bubblewrap());
  expect(await sh('tail -n +3 /proc/net/dev | cut -d: -f1')).toBe('lo');
  expect(await sh('grep CapEff /proc/self/status')).toMatch(/\s0+$/);
  expect(await sh('echo shared > /tmp/note; whoami; pwd; echo ~')).toBe('agent\n/workspace\n/home/agent');
  expect(await sh('cat /tmp/note; test -e /etc/shadow || echo none')).toBe('shared\nnone');
});

test('named paths are readable and not writable, and a missing one is named', async () => {
  const { root, open } = fixture();
  plant(root, { 'data/a': 'a', 'harness/b': 'b' });
  const { sh } = await open(bubblewrap(), {
    config: { readOnly: [`${root}/data/`] },
    readOnly: [`${root}/harness/b`],
  });
  expect(await sh(`cat ${root}/data/a ${root}/harness/b`)).toBe('ab');
  expect(await sh(`echo x > ${root}/data/a`)).toContain('Read-only');
  await expect(open(bubblewrap(), { config: { readOnly: [`${root}/typo`] } })).rejects.toThrow(
    `${root}/typo`,
  );
  await expect(open(bubblewrap(), { config: { readOnly: ['/'] } })).rejects.toThrow('would hide');
  expect(bubblewrap().configSchema.safeParse({ readOnly: ['data'] }).success).toBe(false);
});

test('a link in the workspace leads neither a file method nor a mount to the host', async () => {
  const { root, spec, open } = fixture();
  plant(root, { 'outside/secret': 'MARKER', 'modules/a': '' });
  symlinkSync(join(root, 'outside'), join(spec.workspace, 'link'));
  const dependencies = ['link', 'link/node_modules'].map((target) => [
    { source: join(root, 'modules'), target },
  ]);
  for (const dependency of dependencies) {
    const { session, sh } = await open(bubblewrap(), { dependencies: dependency });
    expect(await session.readTextFile({ path: 'link/secret' })).toBeNull();
    await expect(session.writeTextFile({ path: 'link/new', content: '' })).rejects.toThrow();
    expect(await sh('grep -c overlay.*outside /proc/mounts; test -e link || echo dangling')).toBe(
      '0\ndangling',
    );
  }
  expect(readdirSync(join(root, 'outside'))).toEqual(['secret']);
});

test('a bubblewrap with no overlays gets a copy of the dependencies', async () => {
  const { root, open } = fixture();
  const real = execFileSync('sh', ['-c', 'command -v bwrap'], { encoding: 'utf8' }).trim();
  const refuse = 'case "$*" in *--overlay*) echo "bwrap: Unknown option --overlay-src" >&2; exit 1;; esac';
  plant(root, { 'old/bwrap': script(`${refuse}\nexec ${real} "$@"`), 'modules/a': 'user' });
  const dependencies = [{ source: join(root, 'modules'), target: 'node_modules' }];
  const { sh } = await open(bubblewrap({ path: join(root, 'old') }), { dependencies });
  expect(await sh('echo +agent >> node_modules/a; cat node_modules/a')).toBe('user+agent');
  expect(readFileSync(join(root, 'modules/a'), 'utf8')).toBe('user');
});

test('a missing or blocked bubblewrap is reported with its fix', async () => {
  const { root, open } = fixture();
  expect(await probe([root])).toMatchObject({
    status: 'missing',
    fix: expect.stringContaining('apt install'),
  });
  plant(root, { 'blocked/bwrap': script('echo "bwrap: setting up uid map: Permission denied" >&2; exit 1') });
  const blocked = bubblewrap({ path: join(root, 'blocked') });
  expect(await blocked.probe()).toMatchObject({
    status: 'broken',
    message: expect.stringContaining('uid map'),
  });
  await expect(open(blocked)).rejects.toThrow('AppArmor');
});

test('a user who is not root gets a working sandbox, and can remove its scratch', () => {
  const { root, spec } = fixture();
  plant(root, { 'modules/a': 'user' });
  const dependencies = [{ source: join(root, 'modules'), target: 'node_modules' }];
  const host = [process.execPath, ...process.execArgv, join(import.meta.dirname, '../../test/host.ts')];
  const unprivileged = [
    '--unshare-user',
    '--uid',
    '4321',
    '--gid',
    '4321',
    '--cap-drop',
    'ALL',
    '--dev-bind',
    '/',
    '/',
  ];
  const command = ['sh', '-c', `id -u && "$@" && find ${spec.scratch} > /dev/null`, 'sh', ...host];
  const argument = JSON.stringify({ kind: 'bubblewrap', spec: { ...spec, dependencies } });
  const input = 'printf +agent >> node_modules/a; cp node_modules/a out; cat out\n';
  const result = spawnSync('bwrap', [...unprivileged, ...command, argument], { input, encoding: 'utf8' });
  expect(result).toMatchObject({ status: 0, stdout: '4321\n"user+agent"\n' });
  expect(readFileSync(join(spec.workspace, 'out'), 'utf8')).toBe('user+agent');
});
