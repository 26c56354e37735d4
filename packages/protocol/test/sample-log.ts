import { generateKeyPairSync } from 'node:crypto';
import { emptyHead, resolveContract, sealRecords, sha256 } from '../src/index.ts';

export const newKey = () =>
  String(generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }));

export const contract = resolveContract({
  harness: 'pi',
  model: 'test/model',
  sandbox: 'bubblewrap',
  budget: { usd: 1, requests: 3 },
  secrets: ['TOKEN'],
  network: { allow: ['*.Example.com', 'db.test:5432', '::1'] },
  setup: { run: 'make', network: { allow: ['pkg.test'] } },
});

const input = { command: 'ls' };
const drafter =
  (kind, defaults) =>
  (data = {}) => ({ kind, data: { ...defaults, ...data } });

export const snapshot = (tree) => ({ tree, blobs: [], changes: [], state: {} });
export const session = drafter('session', { id: 'job', uid: 'u1', contract });
export const launch = drafter('launch', {
  ...{ harness: 'pi', version: '1.2.3', sandbox: 'bubblewrap', isolation: 'namespace' },
  ...{ directory: '/w', secrets: ['TOKEN'], recovery: false },
});
export const request = drafter('request', {
  ...{ request: 1, thread: 'main', wire: 'anthropic', model: 'test/model' },
  ...{ holdNano: 5e8, maxOutputTokens: 1024, accounts: [] },
});
export const response = drafter('response', {
  request: 1,
  outcome: 'complete',
  costNano: 1e8,
  estimate: false,
});
export const reply = (...ids) => ({
  text: 'private',
  stop: 'calls',
  calls: ids.map((id) => ({ id, name: 'bash', input })),
});
export const decision = drafter('decision', {
  ...{ request: 1, call: 'c1', tool: 'bash', input: sha256(JSON.stringify(input)) },
  ...{ traits: { kind: 'shell' }, verdict: 'allow', by: 'policy' },
});
export const release = drafter('release', { request: 1, calls: ['c1'] });
export const result = drafter('result', { call: 'c1', text: 'private', isError: false });
export const egress = drafter('egress', { phase: 'agent', host: 'a.example.com', port: 443, allowed: true });
export const turn = drafter('turn', { turn: 1, prompt: 'private' });
export const stop = drafter('stop', { turn: 1, status: 'completed' });

export const seal = (drafts) => sealRecords(drafts, emptyHead, 1, new Date(0));

/** A turn with one approved call and one denied. */
export const job = [
  session(),
  { kind: 'attempt', data: { holder: { host: 'ci', machine: 'm', pid: 1, started: '1' } } },
  { kind: 'checkpoint', data: { step: 0, snapshot: snapshot('base') } },
  turn(),
  launch(),
  request(),
  response({ reply: reply('c1', 'c2'), usage: { input: 1, cacheRead: 2, cacheWrite: 3, output: 4 } }),
  decision({ verdict: 'ask' }),
  decision({ call: 'c2', verdict: 'deny' }),
  decision({ by: 'reviewer', reason: 'half a pair \ud83d' }),
  release(),
  result({ call: 'c2', isError: true }),
  egress(),
  egress(),
  result(),
  { kind: 'checkpoint', data: { step: 1, snapshot: snapshot('end') } },
  stop(),
];
