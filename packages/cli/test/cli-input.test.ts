import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer as createProxy } from 'node:http';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { cliRig, cliRoot, done, lacks, mock, mockAdapter, sh } from './cli-rig.ts';

test('bad input gets one line and exit 2, spends nothing and leaves no session', async () => {
  const { terret, write, provider, store } = await cliRig();
  const noKey = { ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined };
  const run = ['run', 'Go', ...mock];
  const cases = [
    [run, 'Set ANTHROPIC_API_KEY', noKey],
    [['port'], 'ANTHROPIC_API_KEY', noKey],
    [['run', 'Go', '--harness', 'claud'], 'Unknown harness "claud"'],
    [[...run, '--session', '..'], 'session id ".."'],
    [[...run, '--session', ''], 'session id ""'],
    [['show', 'a/b'], 'session id "a/b"'],
    [[...run, '--contract', write('c.yaml', 'budget: 2\nbugdet: 3\n')], /c\.yaml:2: .*bugdet/],
    [[...run, '--contract', 'absent.yaml'], 'Cannot read absent.yaml: no such file'],
    [[...run, '--budget', '1,5'], '--budget must be dollars'],
    [[...run, '--cwd', ''], 'not a folder'],
    [[...run, '--effort', 'max'], 'does not support effort: max'],
    [[...run, '--output-schema', write('s.json', '{"type":"objet"}')], 'output schema'],
    [[...run, '--budgte', '2'], 'Did you mean --budget?'],
    [['run', ...mock], 'Give one prompt'],
    [['resume', 'nope'], 'no session nope'],
    [['spend', '--since', '01/02/2026'], 'Write 2026-03-01'],
  ];
  for (const [args, message, env] of cases) {
    const { code, stdout, stderr } = await terret(args, { env });
    expect(stderr).toMatch(message);
    expect({ code, stdout, stderr }).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(/^terret: .*\n$/),
    });
  }
  expect(provider.requests).toEqual([]);
  expect(await store.list()).toEqual([]);
});

test('with --json an error is JSON too', async () => {
  const { json } = await cliRig();
  expect(await json(['show'])).toMatchObject({ code: 2, value: { error: { code: 'invalid_config' } } });
  expect(await json(['show', 'nope'])).toMatchObject({
    code: 2,
    value: { session: 'nope', status: 'failed', spentUsd: 0, error: { code: 'not_found' } },
  });
});

test('--help loads no package but commander, and an old Node is told that it is old', async () => {
  const { terret, write } = await cliRig();
  const preload = (name, code) => ({ env: { NODE_OPTIONS: `--import ${write(name, code)}` } });
  const trace =
    "import { registerHooks } from 'node:module'; registerHooks({ resolve: (s, c, next) => (console.error(s), next(s, c)) });";
  const help = await terret(['--help'], preload('trace.mjs', trace));
  expect(help).toMatchObject({ code: 0, stdout: expect.stringContaining('resume') });
  expect(new Set(help.stderr.match(/^(@.*|[\w-]+)$/gm))).toEqual(new Set(['commander']));
  const old = await terret(
    ['ls'],
    preload('old.mjs', "Object.defineProperty(process.versions, 'node', { value: '20.1.0' });"),
  );
  expect(old).toMatchObject({ code: 2, stderr: expect.stringContaining('Node 24 or later') });
});

test("a contract's paths are relative to its file, flags override it, and secrets come from the environment", async () => {
  const { json, write, records, provider, root } = await cliRig([sh('echo "$TOKEN $MODE"; my-tool'), done]);
  write('conf/adapter.mjs', `export { default } from '${pathToFileURL(mockAdapter)}';`);
  write('bin/my-tool', '#!/bin/sh\necho on-the-path\n');
  const lines = [
    '\ufeff# terms',
    'harness: ./adapter.mjs',
    'sandbox: process',
    'budget: { usd: $2.50, requests: 9 }',
    'secrets: [TOKEN]',
    'env: { MODE: ci }',
  ];
  write('conf/c.yaml', lines.join('\r\n'));
  const env = { TOKEN: 'secret-value', PATH: `${root}/bin:${process.env.PATH}` };
  const run = await json(['run', '-', '--session', 's', '--contract', '~/conf/c.yaml', '--budget', '3'], {
    env,
    input: 'From stdin\n',
  });
  expect(run).toMatchObject({
    code: 0,
    value: { prompt: 'From stdin', harness: join(root, 'conf/adapter.mjs') },
  });
  expect((await records('s', 'session'))[0].contract.budget).toMatchObject({ usd: 3, requests: 9 });
  const result = JSON.stringify(provider.requests.at(-1).results);
  expect(result).toMatch(/TOKEN.* ci.*on-the-path/);
  expect(result).not.toContain('secret-value');

  const saved = write('prompt.txt', Buffer.from('\ufeffFrom stdin\r\n', 'utf16le'));
  expect(await json(['run', '--prompt-file', saved, '--session', 's'])).toMatchObject({
    code: 0,
    value: { requests: 2 },
  });
});

test("an adapter's package is found beside the CLI and never in the checkout, and a missing one gets its command", async () => {
  const { terret, json, write, root } = await cliRig();
  for (const name of ['src', 'package.json'])
    cpSync(join(cliRoot, name), join(root, 'install', name), { recursive: true });
  for (const name of Object.keys(
    JSON.parse(readFileSync(join(cliRoot, 'package.json'), 'utf8')).dependencies,
  )) {
    const link = join(root, 'install/node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(cliRoot, 'node_modules', name), link);
  }
  for (const folder of ['install/node_modules/@acme/agent', 'repo/node_modules/planted']) {
    write(`${folder}/package.json`, '{ "type": "module", "exports": "./index.js" }');
    write(`${folder}/index.js`, `export { default } from '${pathToFileURL(mockAdapter)}';`);
  }
  const installed = { bin: join(root, 'install/src/bin.ts') };
  const run = (harness) => ['run', 'Go', '--session', 's', '--sandbox', 'process', '--harness', harness];
  expect((await terret(run('planted'), installed)).stderr).toContain('Unknown harness');
  expect(await terret(run('pi'), installed)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('npm install @terret/adapter-pi'),
  });
  expect(await json(run('@acme/agent'), installed)).toMatchObject({
    code: 0,
    value: { harness: '@acme/agent' },
  });
  expect(await json(['send', 's', 'Again'], installed)).toMatchObject({ code: 0, value: { turns: 2 } });
});

test('a base URL with no key is a local model, and the gateway serves providers that have no variables', async () => {
  const { json, write, provider } = await cliRig([done], { requireKey: false });
  const none = { ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined };
  const free = write(
    'c.yaml',
    'model: openai/mine\nprices:\n  openai/mine: { inputUsdPerMTok: 0, outputUsdPerMTok: 0 }\n',
  );
  const local = await json(['run', 'Go', ...mock, '--contract', free], {
    env: { ...none, OPENAI_BASE_URL: `${provider.url}/v1` },
  });
  expect(local).toMatchObject({ code: 0, value: { spentUsd: 0 } });
  expect(provider.requests[0].headers.authorization).toBeUndefined();
  const gateway = await json(['run', 'Go', ...mock], {
    env: { ...none, AI_GATEWAY_API_KEY: 'gateway-key', AI_GATEWAY_BASE_URL: provider.url },
  });
  expect(gateway.code).toBe(0);
  expect(JSON.stringify(provider.requests[1].headers)).toContain('gateway-key');
});

test("requests go through HTTPS_PROXY, trust the company's CA and carry extra headers", async ({ skip }) => {
  skip(lacks('openssl'), 'openssl is not installed');
  const { json, root, provider } = await cliRig();
  const [key, cert] = [join(root, 'key.pem'), join(root, 'cert.pem')];
  const subject = [
    '-subj',
    '/CN=test',
    '-addext',
    'subjectAltName=DNS:localhost',
    '-keyout',
    key,
    '-out',
    cert,
  ];
  execFileSync('openssl', ['req', '-x509', '-newkey', 'ed25519', '-nodes', ...subject], { stdio: 'pipe' });
  const splice = (socket, port) =>
    socket
      .on('error', () => {})
      .pipe(connect(port, '127.0.0.1').on('error', () => {}))
      .pipe(socket);
  async function listen(server) {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    return server.address().port;
  }
  const tls = await listen(
    createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, (socket) =>
      splice(socket, new URL(provider.url).port),
    ),
  );
  const tunnels = [];
  const proxy = await listen(
    createProxy().on('connect', (request, socket) => {
      tunnels.push(request.url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      splice(socket, tls);
    }),
  );
  const env = {
    ANTHROPIC_BASE_URL: `https://localhost:${tls}`,
    HTTPS_PROXY: `http://127.0.0.1:${proxy}`,
    NODE_EXTRA_CA_CERTS: cert,
    ANTHROPIC_CUSTOM_HEADERS: 'X-Team: a:b\r\nX-Two: 2',
  };
  expect((await json(['run', 'Go', ...mock], { env })).code).toBe(0);
  expect(provider.requests[0].headers).toMatchObject({ 'x-team': 'a:b', 'x-two': '2' });
  expect((await json(['run', 'Go', ...mock], { env: { ...env, NO_PROXY: 'localhost' } })).code).toBe(0);
  expect(tunnels).toEqual([`localhost:${tls}`]);
});

test('a state directory inside the checkout never reaches the agent', async () => {
  const { terret, repo, provider } = await cliRig([sh('find . -name "sessions.db*" -o -name a.txt'), done]);
  await terret(['run', 'Go', ...mock], { env: { TERRET_HOME: '.terret' } });
  expect(existsSync(join(repo, '.terret/sessions.db'))).toBe(true);
  expect(provider.requests.at(-1).results[0].content).toEqual([{ type: 'text', text: './a.txt\n' }]);
});

test('doctor names each problem with its fix, and fails only for what a run needs', async () => {
  const { json, terret, provider } = await cliRig();
  const { code, value } = await json(['doctor', ...mock]);
  expect(code).toBe(0);
  expect(value).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ id: 'harness/claude-code', needed: false }),
      expect.objectContaining({
        id: 'provider/openai',
        status: 'unauthenticated',
        fix: expect.stringContaining('OPENAI_API_KEY'),
      }),
      expect.objectContaining({ id: 'sandbox/vercel', message: expect.stringContaining('VERCEL_TOKEN') }),
      expect.objectContaining({ id: 'store/sqlite', status: 'ready' }),
    ]),
  );
  expect(JSON.stringify(value)).not.toContain(provider.apiKey);
  expect(await terret(['doctor', ...mock, '--model', 'openai/mine'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('mend: provider openai, price openai/mine'),
  });
});
