import {
  type AgentSession,
  type CreateAgentSessionOptions,
  createAgentSession,
  DefaultResourceLoader,
  type SessionManager,
  SettingsManager,
} from '@earendil-works/pi-coding-agent';
import type { Effort } from '@terret/protocol';
import type { SessionSetup } from '../messages.ts';
import { describeModel, liftSystemPrompt } from './model.ts';
import { seedHistory } from './seed.ts';
import { Tools } from './tools.ts';

const nowhere = '/nonexistent';

/** One conversation in Pi. The harness rebuilds its `AgentSession` at will; the history stays. */
export class Agent {
  readonly tools: Tools;
  /** Of the coming turn. */
  effort: Effort | undefined;
  /** Of the last manual compaction. */
  summary: string | undefined;
  readonly #setup: SessionSetup;
  readonly #history: SessionManager;
  #session: AgentSession | undefined;

  constructor(setup: SessionSetup) {
    this.#setup = setup;
    this.#history = seedHistory(setup);
    this.tools = new Tools(setup);
  }

  /** The harness reports a turn's first error, even if Pi then retried or compacted and went on. */
  get answered(): boolean {
    const last = this.#session?.messages.at(-1);
    return last?.role === 'assistant' && last.stopReason !== 'error' && last.stopReason !== 'aborted';
  }

  abort(): void {
    this.#session?.abortCompaction();
  }

  /** A loader that finds nothing: no extension, skill, prompt or AGENTS.md from any disk. */
  async #load(settingsManager: SettingsManager): Promise<DefaultResourceLoader> {
    const loader = new DefaultResourceLoader({
      ...{ cwd: nowhere, agentDir: nowhere, settingsManager },
      ...{
        noExtensions: true,
        noSkills: true,
        noThemes: true,
        noPromptTemplates: true,
        noContextFiles: true,
      },
      extensionFactories: [
        this.tools.extension,
        (pi) => pi.on('before_agent_start', () => ({ systemPrompt: this.#setup.systemPrompt })),
      ],
    });
    await loader.reload();
    return loader;
  }

  async build({ modelRuntime, customTools, tools }: CreateAgentSessionOptions): Promise<AgentSession> {
    if (!modelRuntime) throw new Error('The harness gave Pi no models.');
    const model = describeModel(this.#setup, modelRuntime, false);
    // Pi's fixed margins would make a model with a small context compact at every step.
    const margin = Math.floor(model.contextWindow / 4);
    const compaction = {
      reserveTokens: Math.min(16_384, margin),
      keepRecentTokens: Math.min(20_000, margin),
    };
    const settingsManager = SettingsManager.inMemory({
      compaction,
      // The gate may hold a response for as long as an approval takes.
      httpIdleTimeoutMs: 0,
      images: { autoResize: false },
    });
    const { session } = await createAgentSession({
      ...{ cwd: nowhere, agentDir: nowhere, model, modelRuntime, settingsManager, tools },
      customTools: customTools?.map((tool) => this.tools.wrap(tool)),
      resourceLoader: await this.#load(settingsManager),
      sessionManager: this.#history,
    });

    if (this.#setup.wire === 'openai-responses') {
      const stream = session.agent.streamFunction;
      session.agent.streamFunction = (target, context, options) =>
        stream(target, context, { ...options, onPayload: liftSystemPrompt });
    }

    const prompt = session.prompt.bind(session);
    session.prompt = (text) => {
      const { effort } = this;
      session.agent.state.model = describeModel(this.#setup, modelRuntime, (effort ?? 'none') !== 'none');
      session.setThinkingLevel(effort === 'none' ? 'off' : (effort ?? 'medium'));
      return prompt(text, { expandPromptTemplates: false });
    };

    // Pi keeps its recent messages whole, so it refuses a short conversation and ignores instructions
    // for the last turn. With only this note to keep, it summarises everything, in one request.
    const compact = session.compact.bind(session);
    session.compact = async (instructions) => {
      this.#history.appendMessage({
        role: 'user',
        content: 'Go on from this summary.',
        timestamp: Date.now(),
      });
      settingsManager.applyOverrides({ compaction: { keepRecentTokens: 1 } });
      const result = await compact(instructions).finally(() =>
        settingsManager.applyOverrides({ compaction }),
      );
      this.summary = result.summary;
      return result;
    };
    this.#session = session;
    return session;
  }
}
