// What must hold of the tarballs in `scratch`. Each check is independent of the others.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { published, readJson, root, tool } from '../packages.mjs';
import { createProject, run, systemPath } from './project.mjs';

async function runDemo(project) {
  const { status, attempts } = JSON.parse(
    await project.offline('node_modules/.bin/terret', 'demo', '--json'),
  );
  assert.deepEqual({ status, attempts }, { status: 'completed', attempts: 2 });
}

/** Uses the system's Node if that is an old one, and otherwise has this one claim to be. */
function assertOldNodeIsTold({ directory }) {
  const options = { cwd: directory, env: { PATH: systemPath }, encoding: 'utf8' };
  const isOld = Number.parseInt(spawnSync('node', ['-p', 'process.versions.node'], options).stdout, 10) < 24;
  const claim = `data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '20.0.0' })`;
  const [node, ...flags] = isOld ? ['node'] : [process.execPath, '--import', claim];
  const { status, stderr } = spawnSync(node, [...flags, 'node_modules/.bin/terret', 'demo'], options);
  assert.match(stderr, /^terret: Node 24 or later is needed.*\n$/);
  assert.equal(status, 2);
}

/** The tarballs are as publint and attw want them. */
async function lint(scratch) {
  for (const { folder, manifest } of published) {
    const tarball = join(scratch, `${folder}.tgz`);
    const files = (await run('tar', ['-tzf', tarball])).split('\n');
    for (const file of ['LICENSE', 'README.md'])
      assert(files.includes(`package/${file}`), `${folder} has no ${file}`);
    assert.deepEqual(
      files.filter((file) => /\.test\.|^package\/test\//.test(file)),
      [],
      `${folder} ships tests`,
    );
    assert.equal(manifest.engines?.node, '>=24', `${folder} must name the Node that it needs`);
    await run(tool('publint'), ['run', '--strict', tarball]);
    await run(tool('attw'), [tarball, '--profile', 'esm-only', '--no-definitely-typed']);
  }
}

/** The CLI runs its demo, and tells an old Node so. */
async function cli(scratch) {
  const project = createProject(scratch, 'cli');
  await project.install(project.tarballs(['terret']));
  await runDemo(project);
  assertOldNodeIsTold(project);
}

/** The kernel's port works alone. */
async function port(scratch) {
  const project = createProject(scratch, 'port');
  await project.install(project.tarballs(['@terret/kernel']));
  const installed = Object.keys(readJson(project.directory, 'package-lock.json').packages);
  // `@ai-sdk/harness` itself is only the interface.
  const harnesses = /adapter-|sandbox|@ai-sdk\/harness-|claude|codex|opencode|pi-coding-agent/;
  assert.deepEqual(
    installed.filter((path) => harnesses.test(path)),
    [],
  );
  cpSync(join(import.meta.dirname, 'port.mjs'), join(project.directory, 'port.mjs'));
  await project.offline('node', 'port.mjs');
}

/** The example adapter passes the published conformance suite. */
async function adapter(scratch) {
  const project = createProject(scratch, 'adapter');
  const example = join(root, 'packages/examples');
  const { dependencies, devDependencies } = readJson(example, 'package.json');
  const { vitest } = readJson(root, 'package.json').devDependencies;
  const needs = { vitest, ...dependencies, ...devDependencies };
  const others = Object.entries(needs).filter(([, range]) => !range.startsWith('workspace:'));
  await project.install([...project.tarballs(Object.keys(needs)), ...others.map((need) => need.join('@'))]);
  cpSync(join(example, 'src'), join(project.directory, 'src'), { recursive: true });
  await project.offline(
    'node_modules/.bin/vitest',
    'run',
    'conformance',
    '--reporter=default',
    '--reporter=json',
    '--outputFile.json=report.json',
  );
  await run(process.execPath, [join(root, '.ci/no-skips.mjs'), join(project.directory, 'report.json')]);
}

/** An install from a git URL runs the demo. The URL has the checkout as it is now, committed or not. */
async function git(scratch) {
  const repository = join(scratch, 'repository');
  mkdirSync(repository);
  const listed = await run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: root,
  });
  for (const file of listed.split('\0')) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(repository, file));
  }
  const identity = [
    '-c',
    'user.name=Terret',
    '-c',
    'user.email=terret@example.com',
    '-c',
    'commit.gpgsign=false',
  ];
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    [...identity, 'commit', '-qnm', 'Snapshot'],
  ]) {
    await run('git', args, { cwd: repository });
  }
  const project = createProject(scratch, 'git');
  // The build that made the tarballs need not be repeated.
  await project.install([`git+${pathToFileURL(repository)}`], {
    TURBO_CACHE_DIR: join(root, '.turbo/cache'),
  });
  await runDemo(project);
  assertOldNodeIsTold(project);
}

export const checks = { git, lint, cli, adapter, port };
