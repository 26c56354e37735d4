import type { HarnessV1, HarnessV1PromptTurnOptions } from '@ai-sdk/harness';
import type { SandboxSession } from '@terret/harness-core';

/**
 * `HarnessAgent` and its harnesses keep their own files under a sandbox's default directory. In
 * this view that is HOME, so nothing of theirs lands in the workspace.
 */
export function rootedAtHome(sandbox: SandboxSession): SandboxSession {
  return new Proxy({} as SandboxSession, {
    has: (_, key) => key in sandbox,
    get(_, key) {
      if (key === 'defaultWorkingDirectory') return sandbox.homeDirectory;
      const value: unknown = Reflect.get(sandbox, key);
      return typeof value === 'function' ? value.bind(sandbox) : value;
    },
  });
}

export interface Observer {
  workingDirectory: string;
  /** Sees each part as the harness emits it: the agent's stream withholds results until a batch ends. */
  onPart: HarnessV1PromptTurnOptions['emit'];
  /** The harness could not start or finish a turn. */
  onCrash(error: unknown): void;
}

/** The same harness, working in the given directory and watched. */
export function observe(harness: HarnessV1, observer: Observer): HarnessV1 {
  return {
    ...harness,
    async doStart(start) {
      const session = await harness.doStart({ ...start, sessionWorkDir: observer.workingDirectory });
      return {
        sessionId: session.sessionId,
        isResume: session.isResume,
        async doPromptTurn(turn) {
          const control = await session.doPromptTurn({
            ...turn,
            emit(part) {
              observer.onPart(part);
              turn.emit(part);
            },
          });
          control.done.then(undefined, observer.onCrash);
          return control;
        },
        doContinueTurn: (turn) => session.doContinueTurn(turn),
        doCompact: (instructions) => session.doCompact(instructions),
        doSuspendTurn: () => session.doSuspendTurn(),
        doDetach: () => session.doDetach(),
        doStop: () => session.doStop(),
        doDestroy: () => session.doDestroy(),
      };
    },
  };
}
