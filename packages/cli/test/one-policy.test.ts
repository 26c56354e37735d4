import { parseContract } from '@terret/protocol';
import { expect, test } from 'vitest';
import { done, resultTexts, runOnce } from '../../runner/test/rig.ts';
import { needsBubblewrap, realRig } from './real-rig.ts';

needsBubblewrap();

const policy = parseContract(
  Buffer.from(`
rules:
  - { deny: shell, match: "git push*" }
  - { ask: shell, match: "rm *" }
  - { deny: edit, match: "secrets/**" }
`),
  'policy.yaml',
);

/** Each harness's own tool for writing a file. */
function write({ toolNames }, path) {
  if (!toolNames.includes('apply_patch')) return { write: { path, content: 'x\n' } };
  return { name: 'apply_patch', input: `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch\n` };
}

test.each(['claude-code', 'pi', 'codex', 'opencode'])(
  'one policy file allows, denies and asks the same on %s',
  async (harness) => {
    const r = await realRig((request) => {
      const shells = ['touch allowed', 'touch pushed && git push origin', 'rm a.txt'].map((shell) => ({
        shell,
      }));
      const edits = ['/workspace/src/../secrets/key', '/workspace/edited'].map((path) =>
        write(request, path),
      );
      return request.step === 0 && request.toolNames.length > 0 ? { calls: [...shells, ...edits] } : done;
    });
    const parked = await runOnce(r, { contract: { ...policy, harness } });
    expect(parked).toMatchObject({
      status: 'awaiting_approval',
      approvals: [{ traits: { command: 'rm a.txt' } }],
    });
    expect((await r.records('s', 'decision')).map(({ verdict }) => verdict)).toEqual([
      'allow',
      'deny',
      'ask',
      'deny',
      'allow',
    ]);
    expect((await r.runner.diff('s')).files).toEqual([]);

    await r.runner.decide(parked.approvals[0].id, { verdict: 'allow', by: 'ops' });
    expect(await runOnce(r)).toMatchObject({ status: 'completed', requests: 2 });
    expect((await r.runner.diff('s')).files.map(({ path, change }) => `${change} ${path}`)).toEqual([
      'deleted a.txt',
      'added allowed',
      'added edited',
    ]);
    expect(resultTexts(r.last()).filter((text) => text.includes('denied'))).toHaveLength(2);
    expect(JSON.stringify(r.last().body)).not.toContain('denied_by_policy');
  },
);
