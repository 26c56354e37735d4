import { findProblem, type Snapshot, TerretError } from '@terret/protocol';
import type { Static } from 'typebox';
import { damaged, objectIdPattern } from './objects.ts';
import { isSafePath, toBytePath } from './paths.ts';

const Text = { type: 'string' } as const;
const Flag = { type: 'boolean' } as const;
const ObjectId = { type: 'string', pattern: objectIdPattern.source } as const;

const History = {
  type: 'object',
  required: ['commit', 'shallow', 'blobs'],
  properties: {
    commit: ObjectId,
    /** The commits whose parents are left out. */
    shallow: { type: 'array', items: ObjectId },
    /** The pack may lack files that a partial clone never fetched. */
    hasGaps: Flag,
    /** How many of the base's first blobs are the git pack. The rest are its layer. */
    blobs: { type: 'integer', minimum: 1 },
  },
} as const;
export type History = Static<typeof History>;

/** The `state` of a chain's first snapshot, whose layer is the user's uncommitted changes. */
const Base = {
  type: 'object',
  required: ['version', 'format', 'checkout', 'subdirectory', 'dependencies', 'exclude', 'settings'],
  properties: {
    version: { const: 1 },
    format: { enum: ['sha1', 'sha256'] },
    /** False for a plain folder. */
    checkout: Flag,
    history: History,
    /** Absent when HEAD is detached. */
    branch: { type: 'string', pattern: '^refs/heads/[^\\x00-\\x20]+$' },
    subdirectory: Text,
    dependencies: { type: 'array', items: Text },
    /** Ignore rules from outside the tree. */
    exclude: Text,
    /** Values for `sharedSettings`. */
    settings: { type: 'object', additionalProperties: Text },
    /** Paths that differ from HEAD only because of a filter or a sparse checkout; compressed, in base64. */
    masked: Text,
  },
} as const;
export type Base = Static<typeof Base>;

/** The only git settings that pass from the user to the agent. None of them names a program or a host. */
export const sharedSettings = ['user.name', 'user.email', 'core.autocrlf', 'core.eol'];
export const defaultIdentity = { 'user.name': 'Terret', 'user.email': 'terret@localhost' };

export function readBase(snapshot: Snapshot | undefined): Base {
  if (!snapshot) throw new TerretError('wrong_state', 'There is no base snapshot. Capture a folder first.');
  if (Number(snapshot.state.version) > 1) {
    throw new TerretError('version_unsupported', 'A newer Terret saved this workspace. Upgrade to open it.');
  }
  const problem = findProblem(Base, snapshot.state);
  if (problem) throw damaged(`its base's ${problem.path.join('.')} ${problem.message}`);
  const base = snapshot.state as Base;
  for (const path of base.subdirectory ? [base.subdirectory, ...base.dependencies] : base.dependencies) {
    if (!isSafePath(toBytePath(path))) throw damaged(`the path ${JSON.stringify(path)} is not allowed`);
  }
  return base;
}
