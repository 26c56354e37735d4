import type { Registry, Skill } from '@terret/harness-core';
import type { Approval, Snapshot, StoredBlob } from '@terret/protocol';
import type { Decide } from '../port/gate.ts';
import type { PortHooks } from '../port/hooks.ts';
import type { Providers } from '../port/provider.ts';
import type { Mail, SessionStore } from '../store/store.ts';
import type { HostTool } from './host-tool.ts';

/** One launch's directories, with the workspace restored in them. Disposing removes them all. */
export interface Site extends AsyncDisposable {
  root: string;
  subdirectory: string;
  dependencies: Array<{ source: string; target: string }>;
  scratch: string;
  /** A private directory whose path is short enough for Unix sockets. */
  sockets: string;
  /** What the repository tells an agent. */
  instructions: string;
  skills: Skill[];
  /** Runs `work` with the session's base at `root`, and keeps the files that it adds. */
  atBase(work: () => Promise<void>): Promise<void>;
  checkpoint(): Promise<{ snapshot: Snapshot; blobs: StoredBlob[] }>;
  /** Which of the values are in files changed since the base, as of the last checkpoint. */
  findInChanges(values: string[]): Promise<string[]>;
}

export interface SecretBroker {
  /** Undefined if there is no such secret. */
  get(name: string, context: { session: string }): string | undefined | Promise<string | undefined>;
}

/** What the kernel needs from the program that embeds it. */
export interface Host {
  store: SessionStore;
  registry: Registry;
  providers: Providers;
  openSite(from: {
    snapshots: Snapshot[];
    repo: string | undefined;
    dependencies: string[] | undefined;
  }): Promise<Site>;
  secrets?: SecretBroker | undefined;
  /** Judges each call beside the contract's rules. The stricter verdict wins. */
  decide?: Decide | undefined;
  hooks?: PortHooks | undefined;
  /** Resolves names for the egress proxy. */
  resolve?: ((host: string) => Promise<string[]>) | undefined;
}

export type Decision = Omit<Extract<Mail, { type: 'decision' }>, 'type' | 'approval'>;

/** What belongs to one handle on a session, and is not in its log. */
export interface HandleOptions {
  tools?: readonly HostTool[] | undefined;
  /** How long an ask waits for a decision from elsewhere before the session parks. The default is 0. */
  approvalGraceMs?: number | undefined;
  /** Asks a person at once. Undefined leaves the approval open. The signal aborts when it is moot. */
  onApproval?: ((approval: Approval, signal: AbortSignal) => Promise<Decision | undefined>) | undefined;
}
