import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createRegistry } from '@terret/harness-core';
import type { SessionStore } from '@terret/kernel';
import * as sessions from '@terret/kernel/sessions';
import {
  type Approval,
  assertSessionId,
  type EffectiveContract,
  type LogRecord,
  type Snapshot,
  type Status,
  type Summary,
  TerretError,
} from '@terret/protocol';
import { type Chain, createWorkspaces, type Workspaces } from '@terret/workspace';
import { attach } from './attach.ts';
import { firstContract, forkContract } from './contracts.ts';
import { readSkills } from './guidance.ts';
import type { ForkOptions, OpenOptions, RunnerOptions } from './options.ts';
import { Sites } from './sites.ts';

/** Everything that can be done with the sessions of one store. Only `open` needs a session's lease for long. */
export interface Runner extends AsyncDisposable {
  readonly store: SessionStore;
  /** Takes a session, creating or recovering it. With neither `contract` nor `repo` it must exist. */
  open(id: string, options?: OpenOptions): Promise<sessions.Session>;
  show(id: string): Promise<Summary>;
  /** Newest first. `after` is the id that ended the page before. */
  list(options?: { after?: string; limit?: number; status?: Status }): Promise<Summary[]>;
  /** Follows a turn that another process runs. With `prompt`, throws unless the session began with it. */
  attach(
    id: string,
    options?: { prompt?: string; after?: number; signal?: AbortSignal },
  ): AsyncIterable<LogRecord>;
  /** All changes since the base, or one step's. */
  diff(id: string, options?: { step?: number | undefined }): ReturnType<Workspaces['diff']>;
  /** Brings the changes into a checkout, by default the one that the session began in, or onto a new branch of it. */
  apply(
    id: string,
    options?: { repo?: string | undefined; branch?: string | undefined; message?: string | undefined },
  ): ReturnType<Workspaces['apply']>;
  cancel(id: string): Promise<Summary>;
  steer(id: string, text: string): Promise<void>;
  /** Every open approval and question. */
  approvals(): Promise<Approval[]>;
  decide(approval: string, decision: sessions.Decision): Promise<Summary>;
  /** Creates the fork and spends nothing. Open it to go on. */
  fork(from: string, options: ForkOptions): Promise<Summary>;
  /** Seals the session as moved, and gives the bytes of its file. */
  export(id: string): Promise<AsyncIterable<Uint8Array>>;
  import(file: AsyncIterable<Uint8Array>, options: sessions.ImportOptions): Promise<Summary>;
  remove(id: string, options?: { force?: boolean }): Promise<void>;
  /** Closes every handle that is still open. */
  close(): Promise<void>;
}

export function createRunner(options: RunnerOptions): Runner {
  const { store, providers, secrets, decide, leaseMs } = options;
  const directory = resolve(options.directory ?? join(tmpdir(), `terret-${process.getuid?.()}`));
  const registry = createRegistry(options);
  const workspaces = createWorkspaces({ cacheDirectory: join(directory, 'cache') });
  const sites = new Sites(directory, workspaces);
  const chainOf = (snapshots: Snapshot[]): Chain => ({ snapshots, load: (hash) => store.blob(hash) });
  const host: sessions.Host = {
    store,
    registry,
    providers,
    secrets,
    decide,
    hooks: { beforeRequest: options.beforeRequest, afterRequest: options.afterRequest },
    resolve: options.resolve,
    openSite: ({ snapshots, ...from }) => sites.open({ chain: chainOf(snapshots), ...from }),
  };
  const handles = new Set<sessions.Session>();
  const openings = new Set<Promise<unknown>>();
  let sweeping: Promise<void> | undefined;
  let closed = false;

  async function capture(repo: string | undefined, { dependencies = [], skills }: EffectiveContract) {
    const named = await readSkills(skills);
    await sites.prepare();
    const folder = repo ?? (await mkdtemp(join(tmpdir(), 'terret-empty-')));
    try {
      return { ...(await workspaces.capture({ repo: folder, dependencies })), skills: named };
    } finally {
      if (!repo) await rm(folder, { recursive: true });
    }
  }

  function assertOpen(): void {
    if (closed) throw new TerretError('session_closed', 'The runner is closed.');
  }

  async function open(id: string, given: OpenOptions = {}): Promise<sessions.Session> {
    assertOpen();
    sweeping ??= sites
      .sweep()
      .catch((error) => process.emitWarning(`Old attempts were not swept: ${error}`))
      .finally(() => {
        sweeping = undefined;
      });
    const repo = given.repo === undefined ? undefined : resolve(given.repo);
    const begin = () => {
      const contract = firstContract(options, registry, given);
      return {
        contract,
        repo: given.repoUrl ?? repo,
        parent: given.parent,
        capture: () => capture(repo, contract),
      };
    };
    const session = await sessions.openSession(
      host,
      id,
      { ...given, leaseMs },
      repo || given.contract ? begin : undefined,
    );
    if (closed) await session.close();
    assertOpen();
    handles.add(session);
    void session.closed.then(() => handles.delete(session));
    return session;
  }

  async function approvals(): Promise<Approval[]> {
    const found = new Map<string, Approval>();
    for (const status of ['awaiting_approval', 'queued', 'running', 'interrupted', 'paused'] as const) {
      for (
        let page = await store.list({ status });
        page.length > 0;
        page = await store.list({ status, after: page.at(-1)?.summary.id })
      ) {
        for (const approval of page.flatMap(({ summary }) => summary.approvals))
          found.set(approval.id, approval);
      }
    }
    const now = new Date().toISOString();
    return [...found.values()].filter(({ expiresAt }) => !expiresAt || expiresAt > now);
  }

  async function close(): Promise<void> {
    closed = true;
    const results = await Promise.allSettled([...[...handles].map((session) => session.close()), sweeping]);
    // A session that was still opening closes itself, and whoever asked for it has the error.
    await Promise.allSettled(openings);
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  }

  return {
    store,
    open(id, given) {
      const opening = open(id, given).finally(() => openings.delete(opening));
      openings.add(opening);
      return opening;
    },
    show: async (id) => (await sessions.describeSession(store, id)).summary,
    list: async (page) => (await store.list(page)).map(({ summary }) => summary),
    async *attach(id, { prompt, ...from } = {}) {
      if (prompt !== undefined && (await store.describe(id)))
        await sessions.assertSamePrompt(store, id, prompt);
      yield* attach(store, id, from);
    },
    async diff(id, { step } = {}) {
      const { snapshots, from, to } = await sessions.readCheckpoints(store, id, step);
      await sites.prepare();
      return workspaces.diff({ chain: chainOf(snapshots), from, to });
    },
    async apply(id, { repo: given, ...target } = {}) {
      const { snapshots, repo } = await sessions.readCheckpoints(store, id);
      const checkout = given ?? repo;
      if (!checkout)
        throw new TerretError(
          'invalid_config',
          `Session ${id} has no checkout here. Name the one to apply it to.`,
        );
      await sites.prepare();
      return workspaces.apply({ chain: chainOf(snapshots), repo: resolve(checkout), ...target });
    },
    cancel: (id) => sessions.cancelSession(store, id),
    steer: (id, text) => sessions.steerSession(host, id, text),
    approvals,
    decide: (approval, decision) => sessions.decideApproval(host, approval, decision),
    async fork(from, { id, step, contract, tools }) {
      assertSessionId(from);
      return sessions.forkSession(host, {
        from,
        id,
        step,
        tools,
        contract: (origin) => forkContract(options, registry, origin, contract),
      });
    },
    export: (id) => sessions.exportSession(host, id),
    import: (file, given) =>
      sessions.importSession(store, file, { ...given, repo: given.repo && resolve(given.repo) }),
    async remove(id, removal) {
      assertSessionId(id);
      await store.remove(id, removal);
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}
