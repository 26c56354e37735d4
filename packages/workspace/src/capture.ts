import type { Snapshot, StoredBlob } from '@terret/protocol';
import { type Base, defaultIdentity, sharedSettings } from './base.ts';
import type { Host } from './cache.ts';
import { type Checkout, findCheckout, realFolder } from './checkout.ts';
import { dependencyRules, findDependencies, resolveNamed } from './dependencies.ts';
import { captureHistory } from './history.ts';
import { LayerWriter } from './layer.ts';
import { compare, type Listing, modes } from './listing.ts';
import { compress } from './objects.ts';
import { type BytePath, isWithin, joinNul, listPaths, splitNul, toBytePath } from './paths.ts';
import { surveyFolder } from './survey.ts';
import { Tree } from './tree.ts';
import { findUntouched, readUserFiles } from './user-files.ts';
import { largeTree } from './working-copy.ts';

export interface CaptureOptions {
  /** Any folder: a checkout, a folder in one, a linked worktree, or a folder with no git at all. */
  repo: string;
  /** Folders to treat like `node_modules`, relative to `repo`. */
  dependencies?: string[] | undefined;
}

export interface Capture {
  snapshot: Snapshot;
  blobs: StoredBlob[];
  /** Sentences that name what the agent will not see. */
  omitted: string[];
}

/** Which of these paths pass through a filter, such as Git LFS, on their way into a commit. */
async function findFiltered({ git, config }: Checkout, paths: BytePath[]): Promise<BytePath[]> {
  if (paths.length === 0 || !config.keys().some((key) => key.startsWith('filter.'))) return [];
  const fields = splitNul(
    (await git(['check-attr', '-z', '--stdin', 'filter'], { input: joinNul(paths) })).stdout,
  );
  return paths.filter((_, index) => !['unspecified', 'unset'].includes(fields[index * 3 + 2] ?? ''));
}

async function captureIn(host: Host, options: CaptureOptions, checkout?: Checkout): Promise<Capture> {
  const root = checkout?.root ?? realFolder(options.repo);
  const { subdirectory = '', format = 'sha1', config = new Map<string, string>() } = checkout ?? {};
  const named = resolveNamed(options.dependencies ?? [], subdirectory);
  const [survey, cached, untouched] = await Promise.all([
    surveyFolder(host, checkout ?? root, dependencyRules(named)),
    checkout?.commit ? captureHistory(host, checkout, checkout.commit) : undefined,
    findUntouched(host, root),
  ]);
  // A folder that its repository ignores is not a part of it.
  if (survey.ignored.some((path) => isWithin(toBytePath(subdirectory), path.slice(0, -1)))) {
    return captureIn(host, options);
  }
  const omitted: string[] = [];
  const dependencies = findDependencies(root, survey, named, omitted);
  const head: Listing = cached?.head ?? new Map();
  const writer = new LayerWriter(format);
  const { files, unreadable } = await readUserFiles(host, root, { survey, head, untouched }, writer);
  if (config.get('core.filemode') === 'false') {
    for (const [path, { mode, id }] of files) {
      const recorded = survey.executable.has(path) ? modes.executable : modes.file;
      if (mode.startsWith('100')) files.set(path, { mode: recorded, id });
    }
  }

  const uncommitted = compare(head, files);
  const modified = uncommitted.filter(({ before, after }) => before && after).map(({ path }) => path);
  const sparse = [...survey.sparse].filter((path) => !files.has(path));
  const filtered = checkout ? await findFiltered(checkout, modified) : [];
  const masked = [...filtered, ...sparse, ...unreadable].filter((path) => head.has(path));
  for (const [paths, what] of [
    [[...survey.submodules.keys()], 'Submodules are left empty, and nothing written in them is saved'],
    [survey.nested, 'Untracked repositories are left out'],
    [sparse, 'Files outside the sparse checkout are left out'],
    [unreadable, 'Files that cannot be read or are over 256 MB are left out'],
  ] as const) {
    if (paths.length > 0) omitted.push(`${what}: ${listPaths(paths)}.`);
  }

  const branch = checkout ? checkout.branch : 'refs/heads/main';
  const state: Base = {
    version: 1,
    format,
    checkout: checkout !== undefined,
    ...(cached && { history: cached.history }),
    ...(branch && { branch }),
    subdirectory,
    dependencies,
    exclude: [checkout?.exclude ?? '', ...dependencyRules(named), ''].join('\n'),
    settings: {
      ...defaultIdentity,
      ...Object.fromEntries(config.entries().filter(([key]) => sharedSettings.includes(key))),
    },
    ...(masked.length > 0 && { masked: (await compress(joinNul(masked))).toString('base64') }),
  };
  const blobs = [...(cached?.blobs ?? []), ...(await writer.finish(uncommitted))];
  const hashes = blobs.map(({ hash }) => hash);
  // A base's blobs decide its tree, which takes a while to hash for a large one.
  const noteKey = ['tree', format, ...hashes].join();
  const noted = host.cache.readNote<string>(noteKey);
  const tree = noted ?? new Tree(format, files).id();
  if (!noted && files.size >= largeTree) host.cache.writeNote(noteKey, tree);
  return { snapshot: { tree, blobs: hashes, changes: [], state }, blobs, omitted };
}

export async function capture(host: Host, options: CaptureOptions): Promise<Capture> {
  return captureIn(host, options, await findCheckout(host, options.repo));
}
