import { expect } from 'vitest';
import { resultOf } from '../model.ts';
import { configured } from '../stage.ts';
import type { Suite } from '../suite.ts';

export function gate({ subject, shared }: Suite): void {
  shared('a denied call does not run, its neighbours do, and the model is told why', async (stage) => {
    const denied = stage.shell('touch denied');
    const calls = [stage.shell('touch before'), denied, stage.shell('touch after')];
    const { denials } = await stage.turn('Touch them.', [{ calls }, { calls: [stage.shell('true')] }]);
    expect(denials).toMatchObject([{ call: denied.id }]);
    const changed = await stage.changedFiles();
    expect(changed).toEqual(expect.arrayContaining(['before', 'after']));
    expect(changed).not.toContain('denied');
    expect(resultOf(stage.model.last, denied.id)).toMatch(/denied.*touch denied\*/);
    expect(JSON.stringify(stage.model.last.body).includes('denied_by_policy')).toBe(false);
  });

  shared('every declared tool is known to the driver, and malformed input is classified', async (stage) => {
    const driver = configured(subject);
    await stage.turn('Hello.');
    const own = stage.model.last.toolNames.filter((name) => !/(lookup|where|erase)$/.test(name));
    expect(driver.toolNames ?? own).toEqual(expect.arrayContaining(own));
    const kinds = own.flatMap((name) =>
      [null, 'text', [], { command: {}, path: 1 }].map(
        (input) => driver.classifyCall({ id: 'c', name, input }).kind,
      ),
    );
    expect(kinds).toContain('shell');
    expect(kinds.includes('question'), 'a tool asks questions, as `question` says').toBe(
      'question' in subject,
    );
  });

  const { question } = subject;
  if (!question) return;
  shared('a question goes to a person, and the answer to the model', async (stage) => {
    const asked: Array<string | undefined> = [];
    stage.onApproval = async ({ traits }) => {
      asked.push(traits.question);
      return { verdict: 'answer', by: 'tester', reason: 'THE-BLUE-ONE' };
    };
    const call = stage.call(question('Which one?'));
    await stage.turn('Ask me.', [{ calls: [call] }]);
    stage.onApproval = undefined;
    expect(asked).toEqual([expect.stringContaining('Which one?')]);
    expect(resultOf(stage.model.last, call.id)).toContain('THE-BLUE-ONE');
  });
}
