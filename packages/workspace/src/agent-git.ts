import fs from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Base, sharedSettings } from './base.ts';
import type { Host } from './cache.ts';
import type { LoadedChain } from './chain.ts';
import { createFile, createFolders } from './files.ts';
import { anyExit, createRepository, privateGit } from './git.ts';
import { packName } from './history.ts';
import type { FindIgnored } from './ignore-rules.ts';
import { type Difference, indexLine, type Listing, modes } from './listing.ts';
import { damaged, decompress, objectId } from './objects.ts';
import { type BytePath, joinNul, listPaths, locate, parentOf } from './paths.ts';

// Of the agent's `.git`, only commits and the names for them are saved, as bytes that the host never
// interprets. Config, hooks, alternates and whatever else could steer git are made anew on each open.
const savedFolder = /^(refs(\/.+)?|logs(\/refs)?|objects(\/[0-9a-f]{2}|\/pack)?)$/;
const savedFile =
  /^(HEAD|shallow|packed-refs|refs\/.+(?<!\.lock)|logs\/refs\/stash|objects\/([0-9a-f]{2}\/[0-9a-f]+|pack\/pack-[0-9a-f]+\.(pack|idx)))$/;

export const unsavedGitPaths: FindIgnored = async (questions) =>
  new Set(
    questions
      .filter(({ path, isFolder }) => !(isFolder ? savedFolder : savedFile).test(path))
      .map(({ path }) => path),
  );

/** The saved part of `.git` before the agent has touched it. */
function firstFiles({ branch, history }: Base): Map<BytePath, Buffer> {
  const texts = {
    HEAD: branch || !history ? `ref: ${branch ?? 'refs/heads/main'}\n` : `${history.commit}\n`,
    'packed-refs': branch && history && `${history.commit} ${branch}\n`,
    shallow: history?.shallow.map((id) => `${id}\n`).join(''),
  };
  return new Map(Object.entries(texts).flatMap(([path, text]) => (text ? [[path, Buffer.from(text)]] : [])));
}

export function firstGitFiles(base: Base): Listing {
  const entries = firstFiles(base).entries();
  return new Map(
    entries.map(([path, bytes]) => [path, { mode: modes.file, id: objectId(base.format, 'blob', bytes) }]),
  );
}

function configText(base: Base): string {
  const lines = sharedSettings.flatMap((key) => {
    const value = base.settings[key]?.replace(/\p{Cc}/gu, ' ').replace(/["\\]/g, '\\$&');
    const [section, name] = key.split('.');
    return value === undefined ? [] : [`[${section}]\n\t${name} = "${value}"\n`];
  });
  // Git commits around files that it lacks only if some remote is said to have them.
  if (base.history?.hasGaps) lines.push('[remote "absent"]\n\turl = /dev/null\n\tpromisor = true\n');
  return `[core]\n\tbare = false\n[gc]\n\tauto = 0\n${lines.join('')}`;
}

/** Writes the agent's `.git`, sharing no file with the cache. Returns the part that checkpoints save. */
export async function createAgentGit(chain: LoadedChain, directory: string): Promise<Listing> {
  const { base, cached } = chain;
  createRepository(directory, base.format);
  for (const path of ['HEAD', 'info/attributes']) fs.rmSync(join(directory, path));
  fs.appendFileSync(join(directory, 'config'), configText(base));
  fs.writeFileSync(join(directory, 'info/exclude'), base.exclude);

  const first = firstFiles(base);
  const initial = firstGitFiles(base);
  const saved = chain.gitFiles(initial);
  const read = await chain.contentsOf([]);
  for (const [path, entry] of saved) {
    if (!savedFile.test(path) || !entry.mode.startsWith('100')) {
      throw damaged(`${listPaths([`.git/${path}`])} is not allowed`);
    }
    createFolders(directory, parentOf(path));
    const bytes = (entry.id === initial.get(path)?.id && first.get(path)) || read(entry);
    createFile(locate(directory, path), { mode: entry.mode, bytes });
  }
  if (cached) {
    // The mark keeps `git gc` from copying the base's objects into a pack that would then be saved.
    fs.writeFileSync(join(directory, `${packName}.keep`), '');
    for (const name of [`${packName}.pack`, `${packName}.idx`]) {
      await copyFile(join(cached.directory, name), join(directory, name), fs.constants.COPYFILE_FICLONE);
    }
  }
  return saved;
}

/**
 * Makes the index, which describes the base commit's checkout, match the agent's HEAD. Git may run
 * here only because everything in this `.git` that could steer it was just written by this package.
 */
export async function settleIndex(
  host: Host,
  base: Base,
  root: string,
  overwritten: Difference[],
  hasMoved: boolean,
): Promise<void> {
  const git = privateGit(host.environment, join(root, '.git'), root);
  // An entry with a size is "modified" once the size differs, even if only line endings do. These get none.
  const lines = overwritten.flatMap(({ path, before, after }) =>
    before && after ? [indexLine(path, before)] : [],
  );
  // The agent may have left its repository broken; it then gets it back as it was.
  if (lines.length > 0)
    await git(['update-index', '-z', '--index-info'], { input: joinNul(lines), ...anyExit });
  if (hasMoved) await git(['read-tree', '--reset', 'HEAD'], anyExit);
  if (base.masked) {
    const input = decompress(Buffer.from(base.masked, 'base64'));
    await git(['update-index', '--skip-worktree', '-z', '--stdin'], { input, ...anyExit });
  }
}
