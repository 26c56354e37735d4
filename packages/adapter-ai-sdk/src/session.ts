import { randomUUID } from 'node:crypto';
import { addAbortListener } from 'node:events';
import type { HarnessV1StreamPart } from '@ai-sdk/harness';
import type { HarnessSession, OpenOptions } from '@terret/harness-core';
import { TerretError } from '@terret/protocol';
import type { HarnessBinding } from './binding.ts';
import { observe, rootedAtHome } from './observe.ts';
import { toContent } from './results.ts';

/** Runs `work`, but rejects at once on either signal, whatever the harness does. */
async function until(
  caller: AbortSignal,
  ended: AbortSignal,
  work: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const signal = AbortSignal.any([caller, ended]);
  const reason = (): unknown =>
    caller.aborted ? new TerretError('aborted', 'The harness was interrupted.') : ended.reason;
  if (signal.aborted) throw reason();
  const { promise: stopped, reject } = Promise.withResolvers<never>();
  const listener = addAbortListener(signal, () => reject(reason()));
  await Promise.race([stopped, work(signal)]).finally(() => listener[Symbol.dispose]());
}

/** Starts an AI SDK harness in the sandbox's working directory, through `HarnessAgent`. */
export async function openHarnessSession(
  options: OpenOptions,
  binding: HarnessBinding,
): Promise<HarnessSession> {
  // Loading the AI SDK takes a quarter of a second, which only a session should pay.
  const { createAgent } = await import('./agent.ts');
  const { harnessId, specificationVersion } = binding.harness;
  const { callId = ({ id }) => id } = binding;
  // Its reason is why the session can do no more. The agent logs no error once it has aborted.
  const ended = new AbortController();
  let finished = false;

  function onPart(part: HarnessV1StreamPart): void {
    if (ended.signal.aborted) return;
    if (part.type === 'finish') finished = true;
    if (part.type === 'error') ended.abort(TerretError.from(part.error, 'provider_error'));
    if (part.type === 'compaction') options.emit({ type: 'compacted', summary: part.summary || undefined });
    // A host tool's result went through `callHostTool`, so the kernel has it.
    if (part.type !== 'tool-result' || part.preliminary || options.hostToolNames.includes(part.toolName))
      return;
    const call = callId({ id: part.toolCallId, isHostTool: false });
    const result = { content: toContent(part.result), isError: part.isError === true };
    if (call) options.emit({ type: 'result', call, ...result });
  }

  const harness = observe(binding.harness, {
    workingDirectory: options.sandbox.defaultWorkingDirectory,
    onPart,
    onCrash: (error) => ended.abort(TerretError.from(error, 'harness_crashed')),
  });
  const agent = createAgent(harness, options, binding);
  const sessionId = randomUUID();
  const data = options.conversation.length > 0 ? await binding.seed?.({ sessionId }) : undefined;
  const session = await agent
    .createSession({
      sessionId,
      sandboxSession: rootedAtHome(options.sandbox),
      abortSignal: options.signal,
      ...(data !== undefined && {
        resumeFrom: { type: 'resume-session', harnessId, specificationVersion, data },
      }),
    })
    .catch((error: unknown) => {
      throw TerretError.from(error, options.signal.aborted ? 'aborted' : 'harness_crashed');
    });

  let closing: Promise<void> | undefined;
  return {
    runTurn: ({ prompt, effort = options.effort, signal }) =>
      until(signal, ended.signal, async (abortSignal) => {
        if (!binding.setEffort && effort !== options.effort) {
          const message = `${harnessId} cannot change its effort between turns. Set it in the contract.`;
          throw new TerretError('capability_unsupported', message);
        }
        binding.setEffort?.(effort);
        finished = false;
        const { fullStream } = await agent.stream({ session, prompt, abortSignal });
        for await (const part of fullStream) {
          if (part.type === 'error') throw TerretError.from(part.error, 'harness_crashed');
        }
        if (!finished) throw new TerretError('harness_crashed', `${harnessId} stopped without answering.`);
      }),
    compact: ({ instructions, signal }) =>
      until(signal, ended.signal, async () => {
        await session.compact(instructions).catch((error: unknown) => {
          throw TerretError.from(error, 'provider_error');
        });
        options.emit({ type: 'compacted', summary: await binding.compacted?.() });
      }),
    close() {
      ended.abort(new TerretError('aborted', 'The harness was closed.'));
      closing ??= session.destroy();
      return closing;
    },
  };
}
