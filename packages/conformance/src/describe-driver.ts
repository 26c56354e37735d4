import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { compaction } from './cases/compaction.ts';
import { endings } from './cases/endings.ts';
import { gate } from './cases/gate.ts';
import { hostTools } from './cases/host-tools.ts';
import { options } from './cases/options.ts';
import { recovery } from './cases/recovery.ts';
import { subagents } from './cases/subagents.ts';
import { turns } from './cases/turns.ts';
import { configured, Stage } from './stage.ts';
import type { Subject } from './subject.ts';
import type { Suite } from './suite.ts';

const groups = { turns, 'host tools': hostTools, options, gate, subagents, recovery, compaction, endings };

/**
 * Declares the tests that every driver must pass. They run its real harness under the real runner,
 * against a scripted provider. Call it at the top level of a vitest file.
 */
export function describeDriver(subject: Subject): void {
  const { driver, sandbox } = subject;
  const title = [driver.kind, subject.model, `in ${sandbox.providerId}`].filter(Boolean).join(' ');
  describe(title, { timeout: 300_000, concurrent: false }, () => {
    // A harness is slow to start, so one session serves until a test fails on it.
    let common: Stage | undefined;
    afterAll(() => common?.close());
    beforeEach(async ({ skip }) => {
      const probe = await sandbox.probe();
      if (probe.status !== 'ready') skip(`${probe.message} ${probe.fix}`);
    });

    const suite: Suite = {
      subject,
      can: configured(subject).capabilities,
      shared: (name, body) =>
        test(name, async ({ onTestFailed }) => {
          const fresh = !common;
          const stage = common ?? new Stage(subject);
          common = stage;
          onTestFailed(() => {
            common = undefined;
            return stage.close();
          });
          if (fresh) await stage.start();
          await body(stage);
        }),
      apart: (name, body) =>
        test(name, ({ onTestFinished }) => {
          const stage = new Stage(subject);
          onTestFinished(() => stage.close());
          return body(stage);
        }),
      refuses: (feature, given) =>
        suite.apart(`${feature}, which is not declared, is refused by name`, async (stage) => {
          await expect(stage.start(given)).rejects.toMatchObject({
            code: 'capability_unsupported',
            message: expect.stringContaining(feature),
          });
          expect([...stage.launches, ...stage.provider.requests]).toEqual([]);
        }),
    };
    for (const [name, declare] of Object.entries(groups)) describe(name, () => declare(suite));
  });
}
