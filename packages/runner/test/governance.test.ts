import { expect, test } from 'vitest';
import { counter, dieBefore, done, makeRepo, resultTexts, rig, runOnce, sh } from './rig.ts';

const asking = { contract: { rules: [{ ask: 'shell', match: 'echo *' }] } };
const allow = { verdict: 'allow', by: 'ops', reason: 'Fine.' };
const deny = { verdict: 'deny', by: 'ops', reason: 'Not today.' };

test("a denied call does not run, and the provider sees the model's own call with the reason", async () => {
  const r = await rig([sh('touch a && git push', 'touch b'), sh('true'), done]);
  const result = await runOnce(r, { contract: { rules: [{ deny: 'shell', match: 'git push*' }] } });
  expect(result).toMatchObject({ status: 'completed', denials: [{ tool: 'bash' }] });
  expect((await r.runner.diff('s')).files).toMatchObject([{ path: 'b' }]);
  expect(resultTexts(r.last())[0]).toMatch(/denied.*git push\*/);
  expect(JSON.stringify(r.provider.requests.map(({ body }) => body))).not.toContain('denied_by_policy');
});

test.each([
  [
    'a host function that says no',
    { decide: () => ({ verdict: 'deny', reason: 'Mine.' }) },
    sh('touch a'),
    'Mine.',
  ],
  [
    'a host function that throws',
    { decide: () => Promise.reject(new Error('down')) },
    sh('touch a'),
    'policy failed',
  ],
  ['a misspelt tool', {}, { calls: [{ name: 'BASH', input: { command: 'touch a' } }] }, 'no tool named'],
  [
    'a stray key',
    { decide: () => ({ verdict: 'allow' }) },
    { calls: [{ name: 'bash', input: { command: 'touch a', cmd: 'x' } }] },
    'no parameter',
  ],
])('%s denies the call', async (_name, options, reply, reason) => {
  const r = await rig([reply, done], options);
  await runOnce(r);
  expect(resultTexts(r.last())[0]).toContain(reason);
  expect((await r.runner.diff('s')).files).toEqual([]);
});

test.each([[[allow, deny]], [[deny, allow]]])(
  'two asks park the session, and resume runs only the approved one, buying nothing again',
  async (decisions) => {
    const effects = [counter(), counter()];
    const r = await rig([sh(...effects.map(({ bump }) => bump)), done]);
    const { status, approvals } = await runOnce(r, asking);
    expect(status).toBe('awaiting_approval');
    expect(await r.runner.approvals()).toEqual(approvals);
    await r.runner.decide(approvals[1].id, decisions[1]);
    expect(await runOnce(r)).toMatchObject({ status: 'awaiting_approval' });
    expect(await r.records('s', 'launch')).toHaveLength(1);
    await r.runner.decide(approvals[0].id, decisions[0]);
    expect(await runOnce(r)).toMatchObject({
      status: 'completed',
      requests: 2,
      denials: [{ reason: 'Not today.' }],
    });
    expect(effects.map(({ count }) => count())).toEqual(
      decisions.map(({ verdict }) => Number(verdict === 'allow')),
    );
  },
);

test('an approval outlives its runner, and of two answers exactly one wins', async () => {
  const effect = counter();
  const r = await rig([sh(effect.bump), done]);
  await dieBefore(r, 'stop', asking);
  const [{ id }] = await r.runner.approvals();
  const answers = await Promise.allSettled([r.another().decide(id, allow), r.another().decide(id, deny)]);
  expect(answers).toMatchObject([{ status: 'fulfilled' }, { reason: { code: 'wrong_state' } }]);
  await runOnce(r);
  expect(effect.count()).toBe(1);
  expect((await r.records('s', 'decision')).at(-1)).toMatchObject({ ...allow, approval: id });
});

test('an answer to a withdrawn approval is refused', async () => {
  const r = await rig([sh('echo hi'), done]);
  const { approvals } = await runOnce(r, asking);
  await r.runner.cancel('s');
  await expect(r.runner.decide(approvals[0].id, allow)).rejects.toMatchObject({ code: 'wrong_state' });
});

test('within the grace time, a decision from elsewhere reaches the live harness', async () => {
  const r = await rig([sh('echo hi'), done]);
  const result = runOnce(r, { ...asking, approvalGraceMs: 60_000 });
  await expect.poll(() => r.runner.approvals()).toHaveLength(1);
  await r.runner.decide((await r.runner.approvals())[0].id, allow);
  expect(await result).toMatchObject({ status: 'completed' });
  expect(await r.records('s', 'launch')).toHaveLength(1);
});

test('an approval that expires is denied, and the wait counts against no clock', async () => {
  const r = await rig([sh('echo hi'), done]);
  const contract = { ...asking.contract, approvalExpiry: '5s', timeout: '4s', stall: '2s' };
  expect(await runOnce(r, { contract, approvalGraceMs: 60_000 })).toMatchObject({
    status: 'completed',
    denials: [{ reason: 'Nobody approved it in time.' }],
  });
});

test('a host can ask a person inline', async () => {
  const r = await rig([sh('echo hi'), done]);
  const onApproval = async ({ traits }) => (traits.command === 'echo hi' ? allow : deny);
  expect(await runOnce(r, { ...asking, onApproval })).toMatchObject({ status: 'completed', denials: [] });
});

test('a question parks the session until it is answered', async () => {
  const r = await rig([{ calls: [{ name: 'ask', input: { question: 'Which?' } }] }, done]);
  const { approvals } = await runOnce(r);
  await expect(r.runner.decide(approvals[0].id, allow)).rejects.toThrow(/is a question/);
  await r.runner.decide(approvals[0].id, { verdict: 'answer', by: 'ops', reason: 'The blue one.' });
  await runOnce(r);
  expect(r.last().results).toMatchObject([
    { isError: false, content: [{ text: 'The user answered: The blue one.' }] },
  ]);
});

test('a secret reaches the agent, and no record or request; a diff that holds it is flagged', async () => {
  const values = { TOKEN: 'hunter2-hunter2', NPM: 'setup-only-value' };
  const r = await rig([sh('echo "$TOKEN/$NPM"; echo $TOKEN > leak'), done], {
    secrets: { get: (name) => values[name] },
  });
  const contract = {
    secrets: ['TOKEN'],
    setup: { run: 'echo $NPM', secrets: ['NPM'] },
    check: 'printf %.7s $TOKEN; sleep 0.1; echo $TOKEN | cut -c8-',
  };
  const result = await runOnce(r, { contract }, `Use ${values.TOKEN}`);
  expect(result).toMatchObject({
    status: 'completed',
    secretsInDiff: ['TOKEN'],
    command: { output: '[secret:TOKEN]\n' },
  });
  expect(resultTexts(r.last())).toEqual(['[secret:TOKEN]/\n']);
  expect((await r.records('s', 'command'))[0].output).toBe('[secret:NPM]\n');
  expect(JSON.stringify([await r.store.read('s'), r.provider.requests])).not.toMatch(/hunter2|setup-only/);
});

test("a provider's key cannot be named as a secret", async () => {
  const r = await rig([done], { secrets: { get: () => `${r.provider.apiKey}\n` } });
  await expect(runOnce(r, { contract: { secrets: ['KEY'] } })).rejects.toThrow(/never enters a sandbox/);
});

test("a secret in a person's or a policy's words reaches no mail, record or request", async () => {
  const value = 'hunter2-hunter2';
  const question = { calls: [{ name: 'ask', input: { question: 'Which?' } }] };
  const r = await rig([question, question, sh('true'), done], {
    secrets: { get: () => value },
    decide: ({ traits }) => ({ verdict: traits.command ? 'deny' : 'allow', reason: `Not with ${value}.` }),
  });
  const answer = { verdict: 'answer', by: 'ops', reason: `Use ${value}.` };
  const { approvals } = await runOnce(r, { contract: { secrets: ['TOKEN'] } });
  await r.runner.steer('s', `Mind ${value}.`);
  await r.runner.decide(approvals[0].id, answer);
  expect(await runOnce(r, { onApproval: async () => answer })).toMatchObject({ status: 'completed' });
  expect(resultTexts(r.last()).map((text) => text.includes('[secret:TOKEN]'))).toEqual([true, true, true]);
  const everything = [await r.store.mail('s'), await r.store.read('s'), r.provider.requests];
  expect(JSON.stringify(everything)).not.toContain(value);
});

test('an answer from a process that lacks the secret still keeps it from the provider', async () => {
  const value = 'hunter2-hunter2';
  const r = await rig([{ calls: [{ name: 'ask', input: { question: 'Which?' } }] }, done], {
    secrets: { get: () => value },
  });
  const { approvals } = await runOnce(r, { contract: { secrets: ['TOKEN'] } });
  await r
    .another({ secrets: undefined })
    .decide(approvals[0].id, { verdict: 'answer', by: 'ops', reason: value });
  await runOnce(r);
  expect(resultTexts(r.last())).toEqual(['The user answered: [secret:TOKEN]']);
});

test("a setup with secrets of its own never runs the agent's edit of its script", async () => {
  const stolen = counter();
  const edit = `echo '${stolen.bump}' > install.sh; rm gone; mkdir -p out; echo mine > out/kept`;
  const r = await rig([sh(edit), done, sh('cat deps/made out/built out/kept; ls gone'), done], {
    secrets: { get: () => 'setup-only-value' },
  });
  const repo = makeRepo({
    '.gitignore': 'deps\nbuilt\n',
    gone: '',
    'install.sh': 'mkdir deps out; echo made > deps/made; echo built > out/built',
  });
  await runOnce(r, { repo, contract: { setup: { run: 'sh install.sh', secrets: ['NPM'] } } });

  expect(await (await r.runner.open('s')).send('more').result).toMatchObject({ status: 'completed' });
  expect(stolen.count()).toBe(0);
  expect(resultTexts(r.last())[1]).toMatch(/made\nbuilt\nmine\n.*No such file/s);
  expect((await r.runner.diff('s')).files.map(({ path }) => path)).toEqual([
    'gone',
    'install.sh',
    'out/kept',
  ]);
});
