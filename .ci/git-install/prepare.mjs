// npm installs only the root of a git URL. So the root's `prepare` builds the CLI, and leaves its
// tarballs in `dist` for `postinstall.mjs`. Runs on Node 20.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { plainEnvironment } from '../npm.mjs';
import { pack, root, tool, withDependencies } from '../packages.mjs';

// npm sets this only when the root is being installed into something else. An install of the
// workspace itself, the one below included, has nothing to prepare.
if ('npm_package_resolved' in process.env) {
  const PATH = dirname(tool('node')) + delimiter + process.env.PATH;
  const env = { ...plainEnvironment(), PATH, TURBO_TELEMETRY_DISABLED: '1' };
  const run = (command, ...args) => execFileSync(command, args, { cwd: root, env, stdio: 'inherit' });
  run(process.execPath, '.ci/setup.mjs');
  run(tool('turbo'), 'run', 'build', '--filter=terret...', '--output-logs=errors-only');

  const dist = join(root, 'dist');
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  pack(withDependencies(['terret']), dist);
}
