// Compares the built packages' public API with `api-report`, or with --update rewrites it.
import { spawnSync } from 'node:child_process';
import { cpSync, globSync, mkdtempDisposableSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { published, root } from '../packages.mjs';
import { describeCommands } from './commands.mjs';
import { describeEntry } from './declarations.mjs';
import { describeRoutes } from './routes.mjs';

const section = (title, language, text) => `# ${title}\n\n\`\`\`${language}\n${text}\n\`\`\`\n`;

function describePackage({ directory, manifest }) {
  return Object.entries(manifest.exports ?? {}).map(([subpath, target]) => {
    const title = `\`${manifest.name}${subpath.slice(1)}\``;
    return target.types
      ? section(title, 'ts', describeEntry(join(directory, target.types)))
      : section(title, 'text', globSync(target, { cwd: directory }).sort().join('\n'));
  });
}

const beyondExports = {
  cli: [section('Commands', 'text', await describeCommands())],
  server: [section('HTTP routes', 'text', await describeRoutes())],
};

using current = mkdtempDisposableSync(join(tmpdir(), 'terret-api-'));
for (const entry of published) {
  const sections = [...(beyondExports[entry.folder] ?? []), ...describePackage(entry)];
  writeFileSync(join(current.path, `${entry.folder}.md`), sections.join('\n'));
}

const committed = join(root, 'api-report');
if (process.argv.includes('--update')) {
  rmSync(committed, { recursive: true, force: true });
  cpSync(current.path, committed, { recursive: true });
} else if (
  spawnSync('git', ['--no-pager', 'diff', '--no-index', committed, current.path], { stdio: 'inherit' })
    .status !== 0
) {
  console.error('The public API has changed. If that is meant, run `pnpm update:api` and commit the report.');
  process.exitCode = 1;
}
