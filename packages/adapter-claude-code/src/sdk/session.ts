import { PassThrough } from 'node:stream';
import { query, type SDKUserMessage } from '@anthropic-ai/claude-agent-sdk/core';
import { type HarnessSession, type OpenOptions, type Supervised, supervise } from '@terret/harness-core';
import { type Effort, TerretError } from '@terret/protocol';
import type { ClaudeCodeConfig } from '../config.ts';
import { eventsOf, failureOf } from './events.ts';
import { prepare } from './options.ts';
import { asChildProcess } from './process.ts';

/** One live Claude Code process in the sandbox, driven by the Agent SDK, for any number of turns. */
export async function openSdkSession(
  options: OpenOptions,
  config: ClaudeCodeConfig,
  binary: string,
): Promise<HarnessSession> {
  const { sandbox, emit } = options;
  const spawn = sandbox.spawnWithStdin?.bind(sandbox);
  if (!spawn) throw new TerretError('capability_unsupported', 'The Agent SDK needs a sandbox with stdin.');
  const prompts = new PassThrough({ objectMode: true });
  const spawned = Promise.withResolvers<Supervised>();
  const sdk = query({
    prompt: prompts,
    options: {
      ...(await prepare(options, config)),
      pathToClaudeCodeExecutable: binary,
      spawnClaudeCodeProcess({ command, args, cwd, env }) {
        const child = spawn({ command, args, cwd, env: env as Record<string, string> });
        spawned.resolve(supervise('Claude Code', child));
        return asChildProcess(child);
      },
    },
  });
  const harness = await spawned.promise;

  /** The SDK's own errors all mean that it has lost the process. */
  const guard = <T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> =>
    harness.guard(signal, work).catch((error: unknown) => {
      throw TerretError.from(error, 'harness_crashed');
    });

  async function exchange(text: string, verbatim: boolean): Promise<{ answer: string; compacted: boolean }> {
    prompts.write({
      type: 'user',
      message: { role: 'user', content: text },
      parent_tool_use_id: null,
      // Without this, `@path` inlines a file and `/name` runs a command, both unseen by the gate.
      ...(verbatim && { client_composed: true }),
    } satisfies SDKUserMessage);
    let compacted = false;
    // Leaving a `for await` would close the query, which must outlive the turn.
    for (let next = await sdk.next(); !next.done; next = await sdk.next()) {
      for (const event of eventsOf(next.value)) {
        compacted ||= event.type === 'compacted';
        emit(event);
      }
      if (next.value.type !== 'result') continue;
      const failure = failureOf(next.value);
      if (failure) throw failure;
      return { answer: 'result' in next.value ? next.value.result : '', compacted };
    }
    throw new TerretError('harness_crashed', 'Claude Code exited before it answered.');
  }

  let current: Effort | undefined;
  async function setEffort(effort: Effort | undefined): Promise<void> {
    if (effort === current) return;
    if (effort === 'none' || current === 'none') await sdk.setMaxThinkingTokens(effort === 'none' ? 0 : null);
    await sdk.applyFlagSettings({ effortLevel: effort === 'none' ? null : (effort ?? null) });
    current = effort;
  }

  async function close(): Promise<void> {
    const gone = harness.close();
    sdk.close();
    prompts.end();
    await gone;
  }

  try {
    await guard(options.signal, async () => {
      await sdk.initializationResult();
      await setEffort(options.effort);
    });
  } catch (error) {
    await close();
    throw error;
  }

  return {
    close,
    runTurn: ({ prompt, effort = options.effort, signal }) =>
      guard(signal, async () => {
        await setEffort(effort);
        await exchange(prompt, true);
      }),
    compact: ({ instructions = '', signal }) =>
      guard(signal, async () => {
        const { answer, compacted } = await exchange(`/compact ${instructions}`.trim(), false);
        if (!compacted)
          throw new TerretError('provider_error', `Claude Code did not compact. ${answer}`.trim());
      }),
  };
}
