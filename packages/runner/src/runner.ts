import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Writable } from 'node:stream';
import { createRegistry } from '@terret/harness-core';
import type { ListOptions, RemoveOptions, SessionStore } from '@terret/kernel';
import * as sessions from '@terret/kernel/internal';
import { type Approval, assertSessionId, type LogRecord, type Summary } from '@terret/protocol';
import { createWorkspaces, type Workspaces } from '@terret/workspace';
import { openApprovals } from './approvals.ts';
import { attach } from './attach.ts';
import { type Bisection, type BisectOptions, bisect } from './bisect.ts';
import { capture } from './capture.ts';
import { chainOf } from './chain.ts';
import { type ApplyOptions, changesIn, checkoutFor } from './changes.ts';
import { firstContract, forkContract } from './contracts.ts';
import { Handles } from './handles.ts';
import { measurer } from './measure.ts';
import type { ForkOptions, OpenOptions, RunnerOptions } from './options.ts';
import { prover } from './prove.ts';
import { Sites } from './sites.ts';

/** Everything that can be done with the sessions of one store. Only `open` needs a session's lease for long. */
export interface Runner extends AsyncDisposable {
  readonly store: SessionStore;
  /** Takes a session, creating or recovering it. With neither `contract` nor `repo` it must exist. */
  open(id: string, options?: OpenOptions): Promise<sessions.Session>;
  show(id: string): Promise<Summary>;
  /** Newest first. Filters apply to all of the store's sessions. */
  list(options?: ListOptions): Promise<Summary[]>;
  /** Follows a turn that another process runs. With `prompt`, throws unless the session began with it. */
  attach(
    id: string,
    options?: { prompt?: string; after?: number; signal?: AbortSignal },
  ): AsyncIterable<LogRecord>;
  /** All changes since the base, or one step's. With `output`, the patch is streamed there and not returned. */
  diff(
    id: string,
    options?: { step?: number | undefined; output?: Writable | undefined },
  ): ReturnType<Workspaces['diff']>;
  /** Brings the changes into a checkout, by default the one that the session began in, or onto a branch of it. */
  apply(id: string, options?: ApplyOptions): ReturnType<Workspaces['apply']>;
  /** Finds the step at which a shell command began to fail. It needs no model, and changes nothing. */
  bisect(id: string, command: string, options?: BisectOptions): Promise<Bisection>;
  /** With `turn`, throws `conflict` if the session is at any other. */
  cancel(id: string, options?: { turn?: number | undefined }): Promise<Summary>;
  steer(id: string, text: string, options?: sessions.SteerOptions): Promise<void>;
  /** Every open approval and question. */
  approvals(options?: Pick<ListOptions, 'profiles'>): Promise<Approval[]>;
  decide(approval: string, decision: sessions.Decision): Promise<Summary>;
  /** Creates the fork and spends nothing. Open it to go on. */
  fork(from: string, options: ForkOptions): Promise<Summary>;
  /** Seals the session as moved, and gives the bytes of its file. */
  export(id: string): Promise<AsyncIterable<Uint8Array>>;
  import(file: AsyncIterable<Uint8Array>, options: sessions.ImportOptions): Promise<Summary>;
  remove(id: string, options?: RemoveOptions): Promise<void>;
  /** Closes every handle that is still open. */
  close(): Promise<void>;
}

export function createRunner(options: RunnerOptions): Runner {
  const { store, providers, secrets, decide, leaseMs, clock } = options;
  const directory = resolve(options.directory ?? join(tmpdir(), `terret-${process.getuid?.()}`));
  const registry = createRegistry(options);
  const workspaces = createWorkspaces({ cacheDirectory: join(directory, 'cache') });
  const sites = new Sites(directory, workspaces, options.keep);
  const host: sessions.Host = {
    store,
    registry,
    providers,
    secrets,
    decide,
    clock,
    hooks: { beforeRequest: options.beforeRequest, afterRequest: options.afterRequest },
    resolve: options.resolve,
    proxy: options.proxy,
    openSite: (request) => sites.open(chainOf(store, request.snapshots), request),
    prove: prover(store, workspaces, sites),
    ...(options.countLines && { measure: measurer(store, workspaces) }),
    async moveOnto(id, snapshots, { ref, repo }) {
      await sites.prepare();
      return workspaces.moveOnto({ chain: chainOf(store, snapshots), ref, repo: checkoutFor(id, repo) });
    },
    forget: (uid, base) => sites.forget(uid, base),
  };
  const handles = new Handles();
  let sweeping: Promise<void> | undefined;

  function sweep(): Promise<void> {
    sweeping ??= sites
      .sweep()
      .catch((error) => process.emitWarning(`Old attempts were not swept: ${error}`))
      .finally(() => {
        sweeping = undefined;
      });
    return sweeping;
  }

  function open(id: string, given: OpenOptions): Promise<sessions.Session> {
    void sweep();
    const repo = given.repo === undefined ? undefined : resolve(given.repo);
    const begin: Parameters<typeof sessions.openSession>[3] = () => {
      const contract = firstContract(options, registry, given);
      return {
        contract,
        repo: given.repoUrl ?? repo,
        ref: given.ref,
        profile: given.profile,
        parent: given.parent,
        capture: () => capture(workspaces, sites, repo, contract),
      };
    };
    return sessions.openSession(host, id, { ...given, leaseMs }, repo || given.contract ? begin : undefined);
  }

  const close = (): Promise<void> => handles.close().finally(() => sweeping);

  return {
    store,
    open: (id, given = {}) => handles.add(() => open(id, given)),
    show: async (id) => (await sessions.describeSession(store, id)).summary,
    list: async (page) => (await sessions.findSessions(store, page)).map(({ summary }) => summary),
    async *attach(id, { prompt, ...from } = {}) {
      if (prompt !== undefined && (await store.describe(id)))
        await sessions.assertSamePrompt(store, id, prompt);
      yield* attach(store, id, from);
    },
    ...changesIn(host, workspaces, sites),
    bisect: (id, command, given = {}) => bisect(host, sites, id, command, given),
    cancel: (id, { turn } = {}) => sessions.cancelSession(store, id, clock, turn),
    steer: (id, text, given) => sessions.steerSession(host, id, text, given),
    approvals: (filter) => openApprovals(store, filter?.profiles),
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
    remove: (id, removal) => sessions.removeSession(host, id, removal).then(sweep),
    close,
    [Symbol.asyncDispose]: close,
  };
}
