import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { sqliteStore } from '@terret/kernel';
import type { LogRecord } from '@terret/protocol';
import { createRunner } from '@terret/runner';
import { type ScriptedReply, type SeenRequest, startProvider } from '@terret/testkit';
import { startCounter } from './counter.ts';
import type { Evidence } from './evidence.ts';
import * as job from './job.ts';
import type { Orders, Report } from './messages.ts';
import { nextReply, summaryReply } from './model.ts';
import { RunnerProcess } from './runner-process.ts';

export type WorldOptions = Pick<Orders, 'harness' | 'sandbox' | 'capUsd' | 'broken' | 'leaseMs'> & {
  /** Starts a service of remote sandboxes that can reach the effect counter's folder. */
  startRemote?(counter: string): Promise<AsyncDisposable & { module: string }>;
};

/** Sees each report before it is answered. A shell call's effect comes as the `after` side of a tool. */
export type Watcher = (report: Report) => void | Promise<void>;

function makeRepo(repo: string): void {
  mkdirSync(join(repo, job.trail), { recursive: true });
  writeFileSync(join(repo, job.trail, 'README'), 'Each shell call leaves a file here.\n');
  const commit = 'git -c user.name=bench -c user.email=bench@example.com commit -qm base';
  execFileSync('sh', ['-c', `git init -q && git add -A && ${commit}`], {
    cwd: repo,
    env: { PATH: process.env.PATH },
  });
}

/** One job's surroundings, which outlive its runners: the provider, the effect counter and the store. */
export async function openWorld(options: WorldOptions) {
  await using cleanUp = new AsyncDisposableStack();
  const root = mkdtempSync(join(tmpdir(), 'crash-'));
  cleanUp.defer(() => rmSync(root, { recursive: true, maxRetries: 3 }));
  const [counter, machine, file] = [join(root, 'counter'), join(root, 'm'), join(root, 'store/log.db')];
  const store = cleanUp.use(sqliteStore(file));
  const seen: Pick<Evidence, 'effects' | 'records'> = { effects: [], records: [] };
  const bought = new Map<SeenRequest, { summary: boolean; capUsd: number }>();
  let [capUsd, compacting, answered] = [options.capUsd, false, false];
  let watcher: Watcher = () => {};
  let onHeaders = (): void => {};

  function script(request: SeenRequest): ScriptedReply {
    bought.set(request, { summary: compacting, capUsd });
    // The stream stays open until its headers are logged, so that a kill there cuts it in the middle.
    const logged = new Promise<void>((resolve) => {
      onHeaders = resolve;
    });
    return {
      ...(compacting ? summaryReply(request, bought.size) : nextReply(request, bought.size, counter)),
      useWholeLimit: capUsd < job.ampleUsd,
      waitFor: Promise.race([logged, delay(2000, undefined, { ref: false })]),
    };
  }

  function hear(report: Report): boolean {
    if (report.type === 'write' && report.side === 'after') {
      seen.records.push(...report.records);
      if (report.records.some(({ kind }) => kind === 'headers')) onHeaders();
    }
    if (report.type === 'effect') seen.effects.push({ call: report.call, answered });
    if (report.type === 'doing') {
      compacting = report.what === 'compaction';
      answered ||= report.what === 'approval';
      if (report.what === 'raise') capUsd = job.ampleUsd;
    }
    return report.type === 'reconcile' && seen.effects.some(({ call }) => call === report.call);
  }

  const provider = cleanUp.use(await startProvider({ script, price: job.price }));
  cleanUp.use(
    await startCounter(counter, async (call, files) => {
      seen.effects.push({ call, answered, files: files.filter((name) => name !== 'README') });
      await watcher({ type: 'tool', side: 'after', call });
      return job.proofOf(call);
    }),
  );
  const remoteModule = cleanUp.use(await options.startRemote?.(counter))?.module;
  const runners = cleanUp.use(new AsyncDisposableStack());
  const exists = async (): Promise<boolean> => (await store.describe(job.sessionId)) !== undefined;
  const log = async (): Promise<LogRecord[]> => ((await exists()) ? store.read(job.sessionId) : []);

  async function changedFiles(): Promise<string[]> {
    const directory = join(root, 'reader');
    await using reader = createRunner({ drivers: [], sandboxes: [], providers: {}, store, directory });
    return (await reader.diff(job.sessionId)).files.map(({ path }) => basename(path));
  }

  const held = cleanUp.move();
  return {
    /** The folder of every runner's files. */
    machine,
    log,
    /** Deletes all that runners have on disk but the store: the checkout, workspaces, homes and caches. */
    wipe: (): void => rmSync(machine, { recursive: true, force: true, maxRetries: 3 }),

    async start(watch: Watcher, { force }: Pick<Orders, 'force'> = {}): Promise<RunnerProcess> {
      const repo = join(machine, 'repo');
      if (!(await exists())) makeRepo(repo);
      const upstream = { baseUrl: provider.url, apiKey: provider.apiKey };
      const orders = {
        ...options,
        store: file,
        directory: join(machine, 'run'),
        repo,
        counter,
        remoteModule,
      };
      watcher = watch;
      const runner = new RunnerProcess({ ...orders, provider: upstream, force }, async (report) => {
        const answer = hear(report);
        await watch(report);
        return answer;
      });
      runners.defer(async () => {
        if (runner.signal('SIGKILL')) await runner.survivors();
      });
      return runner;
    },

    async evidence(ending: Pick<Evidence, 'outcome' | 'survivors' | 'killedEpochs'>): Promise<Evidence> {
      const stored = await log();
      return {
        ...ending,
        purchases: provider.requests.map((request) => ({
          request,
          ...(bought.get(request) ?? { summary: false, capUsd }),
        })),
        effects: seen.effects,
        records: [...seen.records, ...stored],
        bookedNano: stored.reduce(
          (sum, { kind, data }) => sum + (kind === 'response' ? data.costNano : 0),
          0,
        ),
        files: ending.outcome === 'completed' ? await changedFiles() : [],
      };
    },
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}
