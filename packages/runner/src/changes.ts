import { isAbsolute, resolve } from 'node:path';
import { type Host, maskOfKnown, readCheckpoints } from '@terret/kernel/internal';
import { type LogRecord, type Snapshot, TerretError } from '@terret/protocol';
import type { Workspaces } from '@terret/workspace';
import { chainOf } from './chain.ts';
import type { Runner } from './runner.ts';
import type { Sites } from './sites.ts';

export interface ApplyOptions {
  /** The default is the checkout that the session began in. */
  repo?: string | undefined;
  /** Make this branch, or move it forward, and leave the checkout's files alone. */
  branch?: string | undefined;
  /** With `branch`: keep the agent's commits. Otherwise what the branch lacks becomes one commit. */
  keepCommits?: boolean | undefined;
  /** For the commit that Terret makes itself. The default describes the change. */
  message?: string | undefined;
  /** Rewrites the message of every new commit, before its trailers are added. */
  reword?: ((message: string) => string) | undefined;
}

/** A session from a git URL, or an imported one, may have no checkout on this machine. */
export function checkoutFor(id: string, repo: string | undefined): string {
  if (repo && isAbsolute(repo)) return repo;
  throw new TerretError('invalid_config', `Session ${id} has no checkout here. Name one, as with --cwd.`);
}

/** The answer of each turn that changed files, and when the last of these snapshots was made. */
function readAnswers(
  records: LogRecord[],
  snapshots: Snapshot[],
): { answers: Array<{ through: number; text: string }>; date: Date } {
  const turns: Array<{ from: number; through: number; text: string }> = [];
  let [last, time] = [-1, ''];
  for (const record of records) {
    const { kind, data } = record;
    const turn = turns.at(-1);
    if (kind === 'turn') turns.push({ from: last, through: last, text: '' });
    if (turn && kind === 'response' && data.step && data.reply?.stop === 'end') turn.text = data.reply.text;
    if ((kind !== 'checkpoint' && kind !== 'inherit') || last + 1 >= snapshots.length) continue;
    [last, time] = [last + (kind === 'inherit' ? data.checkpoints.length : 1), record.time];
    if (turn && !snapshots[last]?.onto && !snapshots[last - 1]?.onto) turn.through = last;
  }
  const answers = turns.filter(
    ({ from, through, text }) => text && snapshots[from]?.tree !== snapshots[through]?.tree,
  );
  return { answers, date: new Date(time) };
}

/** A session's changes come from its checkpoints alone, so neither of these takes its lease. */
export function changesIn(host: Host, workspaces: Workspaces, sites: Sites): Pick<Runner, 'diff' | 'apply'> {
  const { store } = host;
  return {
    async diff(id, { step, output } = {}) {
      const { snapshots, from, to } = await readCheckpoints(store, id, step);
      await sites.prepare();
      return workspaces.diff({ chain: chainOf(store, snapshots), from, to, output });
    },
    async apply(id, { repo: given, reword = String, ...target } = {}) {
      const { snapshots, repo, contract } = await readCheckpoints(store, id);
      const checkout = given === undefined ? checkoutFor(id, repo) : resolve(given);
      await sites.prepare();
      const { mask } = await maskOfKnown(host, id, contract);
      const applied = await workspaces.apply({
        chain: chainOf(store, snapshots),
        repo: checkout,
        ...target,
        ...(target.branch !== undefined && readAnswers(await store.read(id), snapshots)),
        session: id,
        reword: (message) => reword(mask.text(message)),
      });
      return { ...applied, files: applied.files.map((file) => ({ ...file, path: mask.text(file.path) })) };
    },
  };
}
