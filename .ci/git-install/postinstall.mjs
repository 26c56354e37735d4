// Installs the tarballs that `prepare.mjs` left, with their dependencies. A checkout has none.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { plainEnvironment } from '../npm.mjs';

const dist = fileURLToPath(new URL('../../dist', import.meta.url));

if (existsSync(dist)) {
  const tarballs = readdirSync(dist).filter((name) => name.endsWith('.tgz'));
  execFileSync('npm', ['install', '--prefix', dist, '--no-audit', '--no-fund', ...tarballs], {
    cwd: dist,
    env: plainEnvironment(),
    stdio: 'inherit',
  });
}
