import { findProblem, type Snapshot, TerretError } from '@terret/protocol';
import Type, { type Static } from 'typebox';
import { damaged, objectIdPattern } from './objects.ts';
import { isSafePath, toBytePath } from './paths.ts';

const ObjectId = Type.String({ pattern: objectIdPattern.source });

const History = Type.Object({
  commit: ObjectId,
  /** The commits whose parents are left out. */
  shallow: Type.Array(ObjectId),
  /** The pack may lack files that a partial clone never fetched. */
  hasGaps: Type.Optional(Type.Boolean()),
  /** How many of the base's first blobs are the git pack. The rest are its layer. */
  blobs: Type.Integer({ minimum: 1 }),
});
export type History = Static<typeof History>;

/** The `state` of a chain's first snapshot, whose layer is the user's uncommitted changes. */
const Base = Type.Object({
  version: Type.Literal(1),
  format: Type.Enum(['sha1', 'sha256']),
  /** False for a plain folder. */
  checkout: Type.Boolean(),
  history: Type.Optional(History),
  /** Absent when HEAD is detached. */
  branch: Type.Optional(Type.String({ pattern: '^refs/heads/[^\\x00-\\x20]+$' })),
  subdirectory: Type.String(),
  dependencies: Type.Array(Type.String()),
  /** Ignore rules from outside the tree. */
  exclude: Type.String(),
  /** Values for `sharedSettings`. */
  settings: Type.Record(Type.String(), Type.String()),
  /** Paths that differ from HEAD only because of a filter or a sparse checkout; compressed, in base64. */
  masked: Type.Optional(Type.String()),
});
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
