import { bubblewrap } from '@terret/sandbox-local';
import { beforeEach } from 'vitest';
import { opencode } from '../../adapter-acp/src/index.ts';
import { claudeCode } from '../../adapter-claude-code/src/index.ts';
import { codex } from '../../adapter-codex/src/index.ts';
import { pi } from '../../adapter-pi/src/index.ts';
import { rig } from '../../runner/test/rig.ts';

const sandbox = bubblewrap({ path: process.env.PATH });
const found = await sandbox.probe();

export const needsBubblewrap = () => beforeEach(({ skip }) => skip(found.status !== 'ready', found.message));

/** The runner's rig, with the real harnesses in bubblewrap. */
export const realRig = (script, options = {}) =>
  rig(script, { drivers: [claudeCode, pi, codex, opencode], sandboxes: [sandbox], ...options });
