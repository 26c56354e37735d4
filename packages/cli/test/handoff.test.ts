import { expect, test } from 'vitest';
import { done, patchOf, resultTexts, runOnce, sh, userText } from '../../runner/test/rig.ts';
import { needsBubblewrap, realRig } from './real-rig.ts';

needsBubblewrap();

const harnesses = ['claude-code', 'pi', 'codex'];
const models = {
  'claude-code': 'anthropic/claude-sonnet-4-6',
  pi: 'openai/gpt-5.5',
  codex: 'openai/gpt-5.5',
};
const image = {
  type: 'image',
  mediaType: 'image/png',
  data: 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
};
const tools = [
  {
    name: 'shot',
    description: 'Takes a picture.',
    input: { type: 'object', properties: {} },
    run: () => [image],
  },
];

test.each(harnesses)(
  'a session begun on %s goes on in each other harness with its real history',
  async (from) => {
    const first = {
      reasoning: 'SEALED',
      text: 'Starting.',
      calls: [{ shell: 'echo FIRST | tee -a a.txt' }, { name: 'shot', input: {} }],
    };
    const r = await realRig([first, done, sh('echo SECOND >> a.txt; cat a.txt'), done]);
    expect(
      await runOnce(r, {
        tools,
        contract: { harness: from, model: models[from], instructions: 'HOUSE-RULE' },
      }),
    ).toMatchObject({
      status: 'completed',
    });

    for (const to of harnesses.filter((harness) => harness !== from)) {
      await r.runner.fork('s', { id: to, contract: { harness: to, model: models[to] } });
      await using session = await r.runner.open(to);
      expect(await session.send('Take over.').result).toMatchObject({
        status: 'completed',
        harness: to,
        steps: 4,
      });
      const parts = r.last().messages.flatMap((message) => message.parts);
      expect(resultTexts(r.last())).toEqual([
        expect.stringContaining('FIRST'),
        expect.any(String),
        expect.stringContaining('one\nFIRST\nSECOND'),
      ]);
      expect(JSON.stringify(r.last().body).match(/HOUSE-RULE/g)).toHaveLength(1);
      expect(parts).toContainEqual({ type: 'text', text: 'Starting.' });
      expect(
        parts.flatMap((part) => part.content ?? [part]).filter(({ type }) => type === 'image'),
      ).toHaveLength(1);
      expect(JSON.stringify(r.last().body)).not.toContain('SEALED');
      expect(patchOf(await r.runner.diff(to))).toContain(' one\n+FIRST\n+SECOND\n');
    }
    expect(r.provider.requests.filter(({ refused }) => refused)).toEqual([]);
  },
);

test('a session begun on Claude Code, whose provider fails, finishes on Codex with no call repeated', async () => {
  const steps = [sh('echo FIRST | tee -a a.txt'), sh('echo SECOND | tee -a a.txt'), sh('cat a.txt'), done];
  const r = await realRig(({ wire, step }) =>
    wire === 'anthropic' && step === 2 ? { error: { status: 529, message: 'Overloaded' } } : steps[step],
  );
  const result = await runOnce(r, { contract: { fallback: [{ harness: 'codex' }] } }, 'Fix the thing.');
  expect(result).toMatchObject({
    status: 'completed',
    harness: 'codex',
    turns: 1,
    steps: 4,
    unknownCalls: [],
  });
  expect(userText(r.last())).toContain('Fix the thing.');
  expect(resultTexts(r.last())).toEqual([
    'FIRST',
    'SECOND',
    expect.stringMatching(/\none\nFIRST\nSECOND\n$/),
  ]);
  expect(await r.records('s', 'contract')).toMatchObject([{ reason: 'failover' }]);
});
