import { createHash } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, mkdtempSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { SandboxSpec } from '@terret/harness-core';
import { TerretError } from '@terret/protocol';
import type { Dependency } from '../dependencies.ts';
import { isPlainlyBeneath, isWithin } from '../paths.ts';
import { supervisorDirectory } from '../supervisor-client.ts';
import { systemMounts } from './system.ts';

/** The same in every attempt, since a harness puts them in its prompt. */
export const inside = {
  workspace: '/workspace',
  home: '/home/agent',
  supervisor: '/run/terret/supervisor',
  modelSocket: '/run/terret/model.sock',
  proxySocket: '/run/terret/proxy.sock',
} as const;

function made(...parts: string[]): string {
  mkdirSync(join(...parts), { recursive: true });
  return join(...parts);
}

/** Where a dependency's changes are kept. A later sandbox with the same scratch finds them again. */
export function layerOf(spec: SandboxSpec, { target }: Dependency): string {
  return join(spec.scratch, 'layers', createHash('sha256').update(target).digest('hex').slice(0, 16));
}

function overlay(spec: SandboxSpec, dependency: Dependency): string[] {
  const layer = layerOf(spec, dependency);
  const place = join(inside.workspace, dependency.target);
  return ['--overlay-src', dependency.source, '--overlay', made(layer, 'upper'), made(layer, 'work'), place];
}

function outermost(paths: string[]): string[] {
  const unique = [...new Set(paths.map((path) => resolve(path)))];
  return unique.filter((path) => !unique.some((other) => other !== path && isWithin(path, other)));
}

/** A host path can lie where the sandbox has a writable folder, in which the agent may have left a link. */
function assertNotRedirected(path: string, place: string, folder: string): void {
  if (isWithin(place, path)) {
    throw new TerretError(
      'invalid_config',
      `${path} would hide the sandbox's ${place}. Name a path inside it.`,
    );
  }
  if (!isWithin(path, place)) return;
  const mountPoint = join(folder, relative(place, path));
  const isFile = !statSync(path).isDirectory();
  const parent = dirname(mountPoint);
  const plain = isFile
    ? (parent === folder || isPlainlyBeneath(parent, folder)) && !isLink(mountPoint)
    : isPlainlyBeneath(mountPoint, folder);
  if (!plain)
    throw new TerretError('wrong_state', `Cannot mount ${path}: the sandbox has a link there. Remove it.`);
}

function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

/** The arguments for the sandbox's whole file system. */
export function mounts(spec: SandboxSpec, readOnly: string[], overlays: Dependency[]): string[] {
  // Each launch has its own /tmp and /etc, so no earlier agent has prepared the mount points in them.
  const launch = mkdtempSync(join(made(spec.scratch), 'launch-'));
  const home = made(spec.scratch, 'home');
  // Nothing is mounted inside an overlay, where the host cannot see the agent's links.
  const overlaid = (path: string): boolean =>
    overlays.some(({ target }) => isWithin(path, join(inside.workspace, target)));
  const shared = outermost(readOnly.filter(existsSync)).filter((path) => !overlaid(path));
  for (const path of shared) {
    assertNotRedirected(path, inside.workspace, spec.workspace);
    assertNotRedirected(path, inside.home, home);
  }
  return [
    systemMounts(made(launch, 'etc')),
    ['--bind', made(launch, 'tmp'), '/tmp', '--bind', home, inside.home],
    ['--bind', spec.workspace, inside.workspace],
    overlays.map((dependency) => overlay(spec, dependency)),
    shared.map((path) => ['--ro-bind', path, path]),
    ['--ro-bind', supervisorDirectory, inside.supervisor],
    spec.modelSocket ? ['--ro-bind', spec.modelSocket, inside.modelSocket] : [],
    spec.egress ? ['--ro-bind', spec.egress.proxySocket, inside.proxySocket] : [],
    ['--remount-ro', '/'],
  ].flat(2);
}
