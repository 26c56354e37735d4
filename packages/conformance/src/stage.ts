import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createRegistry, type Driver } from '@terret/harness-core';
import { memoryStore, type SessionStore } from '@terret/kernel';
import type { Contract, RecordData, RecordKind, Summary } from '@terret/protocol';
import { createRunner, type OpenOptions, type Runner, type SendOptions, type Session } from '@terret/runner';
import { type ScriptedCall, type ScriptedProvider, type SeenRequest, startProvider } from '@terret/testkit';
import { expect } from 'vitest';
import { files, fullContract, lookup } from './fixtures.ts';
import { type Line, Model, task, userText } from './model.ts';
import { overlay } from './overlay.ts';
import { type Opened, spyOn } from './spy.ts';
import type { Subject } from './subject.ts';

const price = { inputUsdPerMTok: 3, outputUsdPerMTok: 15 };
const cachePrices = { cacheReadUsdPerMTok: 0.3, cacheWriteUsdPerMTok: 3.75, cacheWrite1hUsdPerMTok: 6 };
export const ampleUsd = 1000;

/** The driver as its config makes it. */
export function configured({ driver, config }: Subject): Driver {
  return createRegistry({ drivers: [driver], sandboxes: [] }).driver({ ...config, kind: driver.kind }).driver;
}

/** One session on the real runner, with a scripted model, that a test can reopen or crash. */
export class Stage {
  readonly subject: Subject;
  readonly model = new Model();
  readonly launches: Opened[] = [];
  /** In the command line of each process that a test has the agent leave running. */
  readonly mark = randomUUID();
  readonly #cleanUp = new AsyncDisposableStack();
  readonly #store: SessionStore = memoryStore();
  #options: OpenOptions = {};
  #calls = 0;
  /** Picks the write at which the runner dies. */
  #diesAt: ((kinds: string[]) => boolean) | undefined;
  provider!: ScriptedProvider;
  runner!: Runner;
  session!: Session;
  onApproval: OpenOptions['onApproval'];

  constructor(subject: Subject) {
    this.subject = subject;
  }

  /** Without `options`, the session has everything that the driver declares. */
  async start(options?: Pick<OpenOptions, 'contract' | 'tools'>): Promise<void> {
    const { driver, config, sandbox } = this.subject;
    const { capabilities, defaultModel } = configured(this.subject);
    const root = await mkdtemp(join(tmpdir(), 'terret-conformance-'));
    this.#cleanUp.defer(() => rm(root, { recursive: true, force: true }));
    const repo = join(root, 'repo');
    for (const [path, text] of Object.entries(files)) {
      await mkdir(dirname(join(repo, path)), { recursive: true });
      await writeFile(join(repo, path), text);
    }
    const script = (request: SeenRequest): ReturnType<Model['answer']> => this.#answer(request);
    this.provider = this.#cleanUp.use(await startProvider({ script, price }));
    const upstream = { baseUrl: this.provider.url, apiKey: this.provider.apiKey };
    this.runner = this.#cleanUp.use(
      createRunner({
        drivers: [spyOn(driver, this.launches)],
        sandboxes: [sandbox],
        store: this.#mortalStore(),
        providers: { anthropic: upstream, openai: upstream },
        directory: join(root, 'runner'),
        decide: ({ call }) => ({ verdict: call.name.endsWith('erase') ? 'deny' : 'allow' }),
      }),
    );
    const model = this.subject.model ?? defaultModel;
    const contract: Contract = {
      harness: { ...config, kind: driver.kind },
      model,
      budget: ampleUsd,
      prices: { [model]: { ...price, ...cachePrices } },
      ...(options ? options.contract : fullContract(capabilities, this.mark)),
    };
    const tools = options ? options.tools : capabilities.hostTools ? [lookup] : [];
    const onApproval: OpenOptions['onApproval'] = async (...asked) => this.onApproval?.(...asked);
    this.#options = { repo, contract, tools, onApproval, approvalGraceMs: 100 };
    this.session = await this.runner.open('s', this.#options);
  }

  /** Ends the harness and the sandbox, and takes the session again from the store. */
  async reopen(): Promise<void> {
    await this.session.close();
    this.#diesAt = undefined;
    this.session = await this.runner.open('s', this.#options);
  }

  /** Makes the runner lose its store before it logs a record of this kind, as a kill there would. */
  dieBefore(kind: RecordKind): void {
    this.#diesAt = (kinds) => kinds.includes(kind);
  }

  /** Starts a turn in which the model says `lines`. */
  begin(prompt: string, lines: Line[] = [], options?: SendOptions): Promise<Summary> {
    this.model.lines.main = lines;
    return this.session.send(prompt, options).result;
  }

  /** Runs a turn that must complete. */
  turn(prompt: string, lines: Line[] = [], options?: SendOptions): Promise<Summary> {
    return this.completes(this.begin(prompt, lines, options));
  }

  async completes(result: Promise<Summary>): Promise<Summary> {
    const summary = await result;
    expect(this.provider.requests.flatMap(({ refused }) => refused ?? [])).toEqual([]);
    expect({ status: summary.status, error: summary.error }).toEqual({ status: 'completed', error: null });
    return summary;
  }

  /** Gives a call an id that no other has. */
  call(call: ScriptedCall): ScriptedCall & { id: string } {
    return { ...call, id: `call_${++this.#calls}` };
  }

  shell(command: string): ScriptedCall & { id: string } {
    return this.call(this.subject.shell?.(command) ?? { shell: command });
  }

  get launch(): Opened {
    const launch = this.launches.at(-1);
    if (!launch) throw new Error('The driver has opened no harness.');
    return launch;
  }

  async records<Kind extends RecordKind>(kind: Kind): Promise<Array<RecordData<Kind>>> {
    const records = await this.#store.read('s');
    return records.flatMap((record) => (record.kind === kind ? [record.data as RecordData<Kind>] : []));
  }

  async changedFiles(): Promise<string[]> {
    return (await this.runner.diff('s')).files.map(({ path }) => path);
  }

  /** How many processes have this session's mark, and then `suffix`, in their command line. */
  processes(suffix = ''): number {
    const lines = execFileSync('ps', ['-Awwo', 'args'], { encoding: 'utf8', maxBuffer: 2 ** 26 }).split('\n');
    return lines.filter((line) => line.includes(this.mark + suffix)).length;
  }

  close(): Promise<void> {
    return this.#cleanUp.disposeAsync();
  }

  /** A request's hold is logged before it is sent, so the log says which thread the kernel put it on. */
  async #answer(request: SeenRequest): ReturnType<Model['answer']> {
    if (userText(request).includes(task)) return this.model.answer(request, 'subagent');
    const hold = (await this.records('request')).findLast(({ thread }) => thread !== 'subagent');
    return this.model.answer(request, hold?.thread ?? 'main');
  }

  #mortalStore(): SessionStore {
    const open: SessionStore['open'] = async (...given) => {
      const writer = await this.#store.open(...given);
      return overlay(writer, {
        append: async (batch) => {
          if (this.#diesAt?.(batch.records.map(({ kind }) => kind))) throw new Error('The runner died.');
          return writer.append(batch);
        },
      });
    };
    return overlay(this.#store, { open });
  }
}
