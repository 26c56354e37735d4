import type { DriverCapabilities } from '@terret/harness-core';
import type { OpenOptions } from '@terret/runner';
import type { ScriptedCall, SeenRequest } from '@terret/testkit';
import { expect, vi } from 'vitest';
import type { Stage } from './stage.ts';
import type { Subject } from './subject.ts';

/** What each group of cases is written against. */
export interface Suite {
  subject: Subject;
  can: DriverCapabilities;
  /** A test on the session that tests share. It must not need what another left there. */
  shared(name: string, body: (stage: Stage) => Promise<void>): void;
  /** A test with a stage of its own, not yet started. */
  apart(name: string, body: (stage: Stage) => Promise<void>): void;
  /** A test that a session with these options is refused, naming `feature`, before anything starts. */
  refuses(feature: string, options: Pick<OpenOptions, 'contract' | 'tools'>): void;
}

/** Waits for an assertion to hold. The limit bounds a hang, on a loaded machine. */
export const until = (check: () => unknown): Promise<unknown> =>
  vi.waitFor(check, { timeout: 180_000, interval: 100 });

/** A call that runs until it is let go. */
export function latch(stage: Stage): {
  call: ScriptedCall & { id: string };
  begun(): Promise<unknown>;
  letGo(): Promise<void>;
} {
  const name = `${stage.mark}-${stage.provider.requests.length}`;
  const inHome = (suffix: string): string => `${stage.launch.sandbox.homeDirectory}/${name}.${suffix}`;
  const wait = `touch ~/${name}.begun; until [ -e ~/${name}.go ]; do sleep 0.05; done`;
  return {
    call: stage.shell(`sh -c '${wait}'`),
    begun: () =>
      until(async () => expect(await stage.launch.sandbox.readTextFile({ path: inHome('begun') })).toBe('')),
    letGo: async () => stage.launch.sandbox.writeTextFile({ path: inHome('go'), content: '' }),
  };
}

/** The provider got all of `before` again, unchanged, and billed all of it as read from its cache. */
export function expectToExtend(after: SeenRequest, before: SeenRequest): void {
  expect(after.system).toBe(before.system);
  expect(after.messages.slice(0, before.messages.length)).toEqual(before.messages);
  const { input = 0, cacheRead = 0, cacheWrite = 0 } = before.usage ?? {};
  const cached = before.wire === 'anthropic' ? cacheRead + cacheWrite : input + cacheRead;
  expect(after.usage?.cacheRead, 'tokens read from the cache').toBeGreaterThanOrEqual(cached);
}
