import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { claudeCode } from '@terret/adapter-claude-code';
import type { SessionStore } from '@terret/kernel';
import { type Contract, textOf } from '@terret/protocol';
import { createRunner } from '@terret/runner';
import { processSandbox } from '@terret/sandbox-local';
import { postgresDispatch, startServer } from '@terret/server';
import { type Client, createClient } from '@terret/server/client';
import { postgresStore } from '@terret/store-postgres';
import { type ScriptedProvider, type SeenRequest, startProvider } from '@terret/testkit';
import { type Cluster, startCluster } from '../../test/cluster.ts';
import mock from './mock.ts';

export const callsPerJob = 2;
/** About what the provider bills for one job on the mock. */
export const jobUsd = (callsPerJob + 1) * 0.015;

export const promptOf = (id: string): string => `Do job <${id}>.`;
export const jobOf = ({ messages }: SeenRequest): string | undefined =>
  /Do job <(.+?)>/.exec(messages.map(({ parts }) => textOf(parts)).join('\n'))?.[1];

export interface World {
  root: string;
  repo: string;
  /** A line for each call that has run: `<session>/<step>`. */
  marks(): string[];
  /** Until this is disposed, a call that has had its effect does not end. */
  holdCalls(): Disposable;
  cluster: Cluster;
  provider: ScriptedProvider;
  store: SessionStore;
  client: Client;
  pooledClient: Client;
  /** What a worker needs to reach the store and the provider. */
  env: Record<string, string>;
}

/** All but the workers: PostgreSQL, the provider, and two servers, of which one puts its sessions in a pool. */
export async function createWorld(
  cleanUp: AsyncDisposableStack,
  poolUsd: number,
  log: (line: string) => void,
): Promise<World> {
  const root = cleanUp.adopt(mkdtempSync(join(tmpdir(), 'fleet-')), (path) =>
    rmSync(path, { recursive: true }),
  );
  const [repo, effects, hold] = [join(root, 'repo'), join(root, 'effects'), join(root, 'hold')];
  mkdirSync(repo);
  writeFileSync(join(repo, 'notes.txt'), '');
  writeFileSync(effects, '');
  const cluster = cleanUp.adopt(await startCluster(), (started) => started.stop());
  const provider = cleanUp.use(
    await startProvider({
      script(request) {
        const mark = `${jobOf(request)}/${request.step}`;
        const wait = `while [ -e ${hold} ]; do sleep 0.1; done`;
        const calls = [{ shell: `echo ${mark} >> ${effects}; ${wait}; echo ${mark} >> notes.txt` }];
        const reply =
          request.step < callsPerJob && request.toolNames.length > 0 ? { calls } : { text: 'Done.' };
        return { ...reply, usage: { output: 1000 }, waitFor: delay(200) };
      },
    }),
  );

  const onError = (error: unknown): void => log(`server: ${error}`);
  const store = cleanUp.use(postgresStore(cluster.url));
  const dispatch = cleanUp.use(await postgresDispatch({ connectionString: cluster.url, onError }));
  const kind = fileURLToPath(new URL('mock.ts', import.meta.url));
  const runner = cleanUp.use(
    createRunner({
      drivers: [{ ...mock, kind }, claudeCode],
      sandboxes: [processSandbox({ path: process.env.PATH })],
      providers: { anthropic: { baseUrl: provider.url, apiKey: provider.apiKey } },
      directory: join(root, 'server'),
      store,
    }),
  );
  async function serve(terms: Contract): Promise<Client> {
    const token = 'fleet';
    const server = await startServer({
      runner,
      dispatch,
      onError,
      worker: false,
      tokens: [{ name: 'fleet', token }],
      allowRepos: [repo],
      harnesses: ['claude-code'],
      contract: { harness: kind, sandbox: 'process', model: 'anthropic/claude-sonnet-4-6', ...terms },
    });
    return createClient({ url: cleanUp.use(server).url, token });
  }
  return {
    root,
    repo,
    marks: () => readFileSync(effects, 'utf8').split('\n').slice(0, -1),
    holdCalls(): Disposable {
      writeFileSync(hold, '');
      return { [Symbol.dispose]: () => rmSync(hold) };
    },
    cluster,
    provider,
    store,
    client: await serve({}),
    pooledClient: await serve({ budget: { pools: [{ name: 'shared', usd: poolUsd }] } }),
    env: { TERRET_STORE: cluster.url, ANTHROPIC_BASE_URL: provider.url, ANTHROPIC_API_KEY: provider.apiKey },
  };
}
