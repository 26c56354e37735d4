import { type CallTraits, type Draft, emptyHead, type Rule, sealRecords } from '@terret/protocol';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkRules } from './check-rules.ts';
import { judgeCall, type Policy } from './policy.ts';
import { replayPolicy } from './replay.ts';

const judge = (policy: Policy, traits: CallTraits, directory = '/repo') =>
  judgeCall(policy, { tool: 'mcp__db__query', traits }, { directory });
const kinds = ['read', 'edit', 'shell', 'network', 'other', 'question'] as const;

test.each([
  ['all', 'allow allow allow allow allow ask'],
  ['edits', 'allow allow ask ask ask ask'],
  ['none', 'ask ask ask ask ask ask'],
] as const)('approve: %s sets the baseline', (approve, verdicts) => {
  expect(kinds.map((kind) => judge({ approve }, { kind }).verdict).join(' ')).toBe(verdicts);
});

test('a question can be denied, but never allowed', () => {
  const traits = { kind: 'question', question: 'Ship it?' } as const;
  expect(judge({ approve: 'all', rules: [{ allow: 'question' }] }, traits).verdict).toBe('ask');
  expect(judge({ approve: 'all', rules: [{ deny: 'question' }] }, traits).verdict).toBe('deny');
});

test('a rule can name a tool, and its denial quotes the rule', () => {
  expect(judge({ approve: 'all', rules: [{ deny: 'mcp__db__*' }] }, { kind: 'other' })).toEqual({
    verdict: 'deny',
    reason: 'The rule { deny: mcp__db__* } denies it.',
  });
  expect(judge({ approve: 'none', rules: [{ allow: 'mcp__db__query' }] }, { kind: 'other' }).verdict).toBe(
    'allow',
  );
});

test.each(['read', 'edit', 'shell', 'network'] as const)(
  'a %s call with nothing to match is asked about',
  (kind) => {
    expect(judge({ approve: 'all', rules: [{ deny: kind, match: 'x' }] }, { kind }).verdict).toBe('ask');
  },
);

describe('path rules', () => {
  test.each([
    ['src/**', 'src/a/.b', 'deny', 'allow'],
    ['src/**', '/repo/lib/..//src/./a', 'deny', 'allow'],
    ['src/**', 'src/../../etc/a', 'allow', 'ask'],
    ['src/**', 'src/a\nb/c', 'deny', 'allow'],
    ['./src/', 'src/a', 'deny', 'allow'],
    ['src', 'src2/a', 'allow', 'ask'],
    ['src/*.{ts,js}', 'src/a.js', 'deny', 'allow'],
    ['.env', '.env', 'deny', 'allow'],
    ['.env', 'api/.env', 'deny', 'ask'],
    ['**/*.pem', '/etc/a.pem', 'deny', 'ask'],
    ['.', '../other/a', 'allow', 'ask'],
    ['../other/**', '/other/a', 'deny', 'allow'],
    ['/etc', '../etc/hosts', 'deny', 'allow'],
    ['app/(auth)/[id]/*', 'app/(auth)/[id]/page.tsx', 'deny', 'allow'],
    ['docs/caf\u00e9', 'docs/cafe\u0301', 'deny', 'allow'],
    ['./**/a', '~/b', 'ask', 'ask'],
  ])('%j on %j: %s as a deny rule, %s as an allow rule', (match, path, denying, allowing) => {
    const traits: CallTraits = { kind: 'edit', paths: [path] };
    expect(judge({ approve: 'all', rules: [{ deny: 'edit', match }] }, traits).verdict).toBe(denying);
    expect(judge({ approve: 'none', rules: [{ allow: 'edit', match }] }, traits).verdict).toBe(allowing);
  });

  test('an empty list of paths is nothing to a read rule, and a doubt to an edit rule', () => {
    const verdict = (kind: 'read' | 'edit') =>
      judge({ approve: 'all', rules: [{ deny: kind, match: '.env' }] }, { kind, paths: [] }).verdict;
    expect([verdict('read'), verdict('edit')]).toEqual(['allow', 'ask']);
  });

  test('one path is enough to deny a call, and all are needed to allow it', () => {
    const traits: CallTraits = { kind: 'edit', paths: ['src/a', 'ci/b'] };
    const src = { allow: 'edit', match: 'src' };
    const verdict = (...rules: Rule[]) => judge({ approve: 'none', rules }, traits).verdict;
    expect(verdict(src)).toBe('ask');
    expect(verdict(src, { allow: 'edit', match: 'ci' })).toBe('allow');
    expect(verdict(src, { deny: 'edit', match: 'ci' })).toBe('deny');
  });

  test.each(['/tmp/my [app] (1)/{a,b}', '/tmp/.a-b/日本 🙂/c+d', '/tmp/a*'])(
    'the workspace %j is no pattern',
    (directory) => {
      const policy: Policy = { approve: 'all', rules: [{ deny: 'read', match: 'keys/*' }] };
      expect(judge(policy, { kind: 'read', paths: ['keys/a'] }, directory).verdict).toBe('deny');
      expect(judge(policy, { kind: 'read', paths: ['/tmp/ab/keys/a'] }, directory).verdict).toBe('allow');
    },
  );
});

test.each([
  ['example.com', 'https://EXAMPLE.com.:8443/a?b', true],
  ['example.com', 'https://example.com@other.test/', false],
  ['example.com', 'https://example.com.other.test/', false],
  ['*.example.com', 'https://a.b.example.com', true],
  ['https://*.example.com/*', 'https://other.test/a.example.com/', false],
  ['https://example.com', 'http://example.com', false],
  ['example.com:443', 'https://example.com', true],
  ['example.com:443', 'https://example.com:8443', false],
  ['example.com/docs/*', 'https://example.com/%64ocs/a', true],
  ['example.com/docs/*', 'https://example.com/docs/../admin', false],
  ['example.com/admin', 'https://example.com/admin?x=1', true],
  ['*.bücher.test', 'https://a.xn--bcher-kva.test', true],
  ['[2001:db8::1]:80', 'http://[2001:db8::1]/', true],
  ['*', 'https://example.com/a', true],
])('the network pattern %j on %j matches: %s', (match, url, matches) => {
  const { verdict } = judge(
    { approve: 'all', rules: [{ deny: 'network', match }] },
    { kind: 'network', url },
  );
  expect(verdict).toBe(matches ? 'deny' : 'allow');
});

test('the order of rules never matters, and a deny rule never loosens a verdict', () => {
  const match = fc.constantFrom(undefined, '*', 'git *', 'git push', 'src/**', 'example.com');
  const target = fc.constantFrom(...kinds, 'mcp__db__query');
  const rule = (verdict: fc.Arbitrary<string>) =>
    fc.tuple(verdict, target, match).map(([key, name, pattern]) => ({ [key]: name, match: pattern }) as Rule);
  const traits = fc.record({
    kind: fc.constantFrom(...kinds),
    command: fc.constantFrom('git push', 'git $X', 'ls; git log', '"'),
    paths: fc.subarray(['src/a', '../b']),
    url: fc.constantFrom('https://example.com', 'nowhere'),
  });
  const rules = fc.array(rule(fc.constantFrom('allow', 'ask', 'deny')), { maxLength: 6 });
  const approvals = fc.constantFrom('all', 'edits', 'none');
  const property = fc.property(
    approvals,
    rules,
    rule(fc.constant('deny')),
    traits,
    (approve, list, extra, call) => {
      const rank = (given: Rule[]) =>
        ['allow', 'ask', 'deny'].indexOf(judge({ approve, rules: given }, call).verdict);
      expect(rank(list.toReversed())).toBe(rank(list));
      expect(rank([...list, extra])).toBeGreaterThanOrEqual(rank(list));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

describe('checkRules', () => {
  const tools = ['Bash', 'WebFetch', 'mcp__host__deploy'];

  test.each<[Rule, string]>([
    [{ deny: 'bash' }, 'Did you mean "Bash"?'],
    [{ ask: 'shel' }, 'Did you mean "shell"?'],
    [{ allow: 'deploy' }, 'Did you mean "mcp__host__deploy"?'],
    [{ deny: 'other', match: 'x' }, 'no command, path or address'],
    [{ deny: 'read', match: '~/.config' }, 'starts with "~"'],
    [{ deny: 'shell', match: 'curl * | sh' }, 'joins commands'],
    [{ deny: 'shell', match: ' ' }, 'empty match'],
  ])('refuses %j', (rule, message) => {
    expect(() => checkRules([rule], tools)).toThrow(
      expect.objectContaining({ code: 'invalid_config', message: expect.stringContaining(message) }),
    );
  });

  test('takes every kind, known tools, and any name when the tools are unknown', () => {
    expect(() =>
      checkRules(
        [...kinds, 'Bash', 'mcp__host__*'].map((deny) => ({ deny })),
        tools,
      ),
    ).not.toThrow();
    expect(() => checkRules([{ deny: 'anything' }], undefined)).not.toThrow();
  });
});

test("a replay lists the policy's changed verdicts, each against its own launch's directory", () => {
  const launch = (directory: string): Draft => ({
    kind: 'launch',
    data: { sandbox: 'process', isolation: 'none', directory, secrets: [], recovery: false },
  });
  const decision = (call: string, path: string, by = 'policy'): Draft => ({
    kind: 'decision',
    data: {
      request: 1,
      call,
      tool: 'Edit',
      input: emptyHead.hash,
      traits: { kind: 'edit', paths: [path] },
      verdict: 'allow',
      by,
    },
  });
  const drafts = [
    launch('/a'),
    decision('1', '/a/ci/x'),
    decision('2', '/a/src/x'),
    launch('/b'),
    decision('3', '/b/ci/x'),
    decision('4', 'ci/x', 'reviewer'),
  ];
  const changes = replayPolicy(
    { approve: 'all', rules: [{ deny: 'edit', match: 'ci/**' }] },
    sealRecords(drafts, emptyHead, 1),
  );
  expect(changes).toMatchObject([
    { seq: 2, call: '1', before: 'allow', after: 'deny' },
    { seq: 5, call: '3', before: 'allow', after: 'deny' },
  ]);
});
