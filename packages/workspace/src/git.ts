import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TerretError } from '@terret/protocol';
import type { ObjectFormat } from './objects.ts';
import { type Exit, maxTogether, type Place, run, runTogether, type Streams } from './processes.ts';

export type Environment = Record<string, string | undefined>;

export interface GitOptions extends Streams {
  variables?: Record<string, string>;
  /** Exit codes that are answers, not failures. */
  accept?: (code: number) => boolean;
}

export interface GitResult {
  code: number;
  stdout: Buffer;
  stderr: string;
}

export type Git = (args: string[], options?: GitOptions) => Promise<GitResult>;

export const anyExit = { accept: (): boolean => true };
export const mayBeAbsent = { accept: (code: number): boolean => code === 1 };
export const lineOf = (result: GitResult): string => result.stdout.toString().replace(/\n$/, '');

// Set when Terret is started from a git hook or alias; they would point git at another repository.
const redirections = [
  'DIR',
  'WORK_TREE',
  'COMMON_DIR',
  'INDEX_FILE',
  'OBJECT_DIRECTORY',
  'ALTERNATE_OBJECT_DIRECTORIES',
  'SHALLOW_FILE',
  'NAMESPACE',
  'PREFIX',
  'DIFF_OPTS',
  'LITERAL_PATHSPECS',
  'GLOB_PATHSPECS',
  'NOGLOB_PATHSPECS',
  'ICASE_PATHSPECS',
].flatMap((name) => ['-u', `GIT_${name}`]);

function judge(
  args: string[],
  cwd: string,
  { accept }: GitOptions,
  { code, stdout, stderr }: Exit,
): GitResult {
  if (code === 127)
    throw new TerretError('not_installed', 'git is not on the PATH. Install git 2.39 or later.');
  if (typeof code === 'number' && (code === 0 || accept?.(code))) return { code, stdout, stderr };
  const name = args.find((arg) => /^[a-z][a-z-]+$/.test(arg));
  throw new TerretError('internal', `git ${name} failed in ${cwd}: ${stderr || code}`);
}

function gitIn(
  env: Environment | undefined,
  cwd: string,
  variables: Record<string, string>,
  config: string[],
): Git {
  const git = [
    'git',
    ...['core.fsmonitor=false', 'core.hooksPath=/dev/null', ...config].flatMap((it) => ['-c', it]),
  ];
  function place(more?: Record<string, string>): Place {
    const assigned = Object.entries({ LC_ALL: 'C', GIT_NO_REPLACE_OBJECTS: '1', ...variables, ...more });
    return { cwd, env, settings: [...redirections, ...assigned.map((pair) => pair.join('='))] };
  }

  /** Plain commands that are asked for at the same moment start together. */
  let batch: { commands: string[][]; exits: Promise<Array<Promise<Exit>>> } | undefined;
  async function runPlain(command: string[]): Promise<Exit> {
    if (!batch || batch.commands.length === maxTogether) {
      const commands: string[][] = [];
      const exits = Promise.resolve().then(() => {
        batch = undefined;
        return commands.length > 1 ? runTogether(place(), commands) : [run(place(), command, {})];
      });
      batch = { commands, exits };
    }
    const index = batch.commands.push(command) - 1;
    return (await batch.exits)[index] as Promise<Exit>;
  }

  return async (args, options = {}) => {
    const { input, output, signal, variables: more } = options;
    const isPlain = [input, output, signal, more].every((option) => option === undefined);
    const exit = isPlain ? runPlain([...git, ...args]) : run(place(more), [...git, ...args], options);
    return judge(args, cwd, options, await exit.catch((error) => Promise.reject(TerretError.from(error))));
  };
}

/** Git in the user's own checkout, with the user's own config. Never point it at a workspace. */
export const userGit = (environment: Environment | undefined, cwd: string): Git =>
  gitIn(environment, cwd, { GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0' }, [
    'core.safecrlf=false',
    'core.splitIndex=false',
  ]);

/** Git on a repository that this package wrote, deaf to the machine's and the user's config. */
export const privateGit = (environment: Environment | undefined, gitDirectory: string, tree?: string): Git =>
  gitIn(
    environment,
    tree ?? gitDirectory,
    {
      GIT_DIR: gitDirectory,
      ...(tree && { GIT_WORK_TREE: tree }),
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_ATTR_NOSYSTEM: '1',
      GIT_CONFIG_GLOBAL: '/dev/null',
      GIT_CONFIG_COUNT: '0',
      GIT_CONFIG_PARAMETERS: '',
    },
    ['core.attributesFile=/dev/null', 'core.excludesFile=/dev/null', 'core.quotePath=false'],
  );

/** The bytes of those objects that the repository has. */
export async function readObjects(git: Git, ids: string[]): Promise<Map<string, Buffer>> {
  const found = new Map<string, Buffer>();
  const { stdout } = await git(['cat-file', '--batch=%(objectsize)', '--buffer'], { input: ids.join('\n') });
  let offset = 0;
  for (const id of ids) {
    const start = stdout.indexOf('\n', offset) + 1;
    // For an object that it lacks, git writes a line of text and nothing more.
    const size = Number(stdout.toString('latin1', offset, start));
    if (!Number.isNaN(size)) found.set(id, stdout.subarray(start, start + size));
    offset = Number.isNaN(size) ? start : start + size + 1;
  }
  return found;
}

/** Does what `git init` does, without a process. The repository converts no file's bytes. */
export function createRepository(directory: string, format: ObjectFormat): void {
  for (const folder of ['objects/pack', 'refs/heads', 'info']) {
    mkdirSync(join(directory, folder), { recursive: true });
  }
  writeFileSync(join(directory, 'HEAD'), 'ref: refs/heads/main\n');
  writeFileSync(join(directory, 'info/attributes'), '* -text -filter -ident -working-tree-encoding\n');
  writeFileSync(
    join(directory, 'config'),
    format === 'sha1'
      ? '[core]\n\trepositoryformatversion = 0\n'
      : '[core]\n\trepositoryformatversion = 1\n[extensions]\n\tobjectformat = sha256\n',
  );
}

export const alternatesName = 'objects/info/alternates';

/** Lets a repository that this package made read the objects in these folders too. */
export function borrowObjects(directory: string, lenders: string[]): void {
  mkdirSync(join(directory, 'objects/info'), { recursive: true });
  writeFileSync(join(directory, alternatesName), lenders.map((folder) => `${folder}\n`).join(''));
}
