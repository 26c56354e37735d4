import { existsSync } from 'node:fs';
import { HarnessAgent } from '@ai-sdk/harness/agent';
import { createPi } from '@ai-sdk/harness-pi';
import { startProvider } from '@terret/testkit';
import { expect, test } from 'vitest';
import { bubblewrap, processSandbox } from './index.ts';

const model = {
  id: 'claude-sonnet-4-6',
  name: 'Scripted',
  reasoning: false,
  input: ['text'],
  cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
  contextWindow: 200_000,
  maxTokens: 1024,
};

test.for([bubblewrap(), processSandbox()])(
  '$providerId hosts Pi under a plain HarnessAgent',
  async (sandbox, { skip }) => {
    const found = await sandbox.probe();
    skip(found.status !== 'ready', found.message);
    await using provider = await startProvider({
      script: [
        { calls: [{ name: 'write', input: { file_path: 'note', content: 'from pi' } }] },
        { calls: [{ shell: 'tr a-z A-Z < note' }] },
        { text: 'Done.' },
      ],
    });
    const scripted = {
      baseUrl: provider.url,
      apiKey: provider.apiKey,
      api: 'anthropic-messages',
      models: [model],
    };
    const harness = createPi({ auth: {}, providers: { scripted } });
    const agent = new HarnessAgent({
      harness,
      sandbox,
      model: `scripted/${model.id}`,
      permissionMode: 'allow-all',
    });
    const session = await agent.createSession();
    try {
      const { text } = await agent.generate({ session, prompt: 'Shout the note.' });
      expect(text).toBe('Done.');
      expect(JSON.stringify(provider.requests.at(-1))).toContain('FROM PI');
    } finally {
      await session.destroy();
    }
  },
);

test('a plain session runs its first-time setup, and stop removes its files', async () => {
  const onFirstCreate = (session) => session.writeTextFile({ path: 'setup', content: 'ran' });
  const session = await processSandbox().createSession({ onFirstCreate });
  expect(await session.readTextFile({ path: 'setup' })).toBe('ran');
  await session.stop();
  expect(existsSync(session.defaultWorkingDirectory)).toBe(false);
});
