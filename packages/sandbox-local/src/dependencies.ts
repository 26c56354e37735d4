import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { promisify } from 'node:util';
import type { SandboxSpec } from '@terret/harness-core';
import { TerretError } from '@terret/protocol';
import { isPlainlyBeneath, isWithin } from './paths.ts';

/** `target` is relative to the workspace. */
export type Dependency = SandboxSpec['dependencies'][number];

/**
 * The dependencies whose place in the workspace is free. A link or files of the agent's own stay as
 * they are, so a link can never redirect a mount or a copy. No agent runs while this is decided.
 */
export function placeable({ workspace, dependencies }: SandboxSpec): Dependency[] {
  const places = dependencies.map(({ target }) => resolve(workspace, target));
  return dependencies.flatMap(({ source, target }) => {
    const place = resolve(workspace, target);
    if (places.some((other) => other !== place && isWithin(place, other))) return [];
    if (!existsSync(source) || !isPlainlyBeneath(place, workspace)) return [];
    if (existsSync(place) && readdirSync(place).length > 0) return [];
    return [{ source, target: relative(workspace, place) }];
  });
}

/** Without an overlay, only a copy is both writable and apart from the user's folder. */
export async function copyDependencies(spec: SandboxSpec, dependencies: Dependency[]): Promise<void> {
  // Both flags share the blocks where the file system can.
  const flags = process.platform === 'darwin' ? ['-ac'] : ['-a', '--reflink=auto', '--no-preserve=ownership'];
  for (const { source, target } of dependencies) {
    const place = join(spec.workspace, target);
    mkdirSync(place, { recursive: true });
    await promisify(execFile)('cp', [...flags, `${source}/.`, place], {
      env: { PATH: '/usr/bin:/bin:/run/current-system/sw/bin' },
      signal: spec.signal,
    }).catch((cause: Error) => {
      const code = spec.signal.aborted ? 'aborted' : 'command_failed';
      throw new TerretError(code, `Could not copy ${source} into the workspace: ${cause.message}`, { cause });
    });
  }
}

/** Points entries such as `node_modules/.bin` at the workspace's view of them. */
export function pathInWorkspace(path: string[], spec: SandboxSpec, workspaceRoot: string): string {
  const moved = path.map((entry) => {
    const owner = spec.dependencies.find(({ source }) => isWithin(entry, source));
    if (!owner) return entry;
    const target = relative(spec.workspace, resolve(spec.workspace, owner.target));
    return join(workspaceRoot, target, relative(owner.source, entry));
  });
  return moved.join(':');
}
