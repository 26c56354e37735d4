// One turn of Pi under `HarnessAgent`, as a whole program.
import { HarnessAgent } from '@ai-sdk/harness/agent';
import { createPi } from '@ai-sdk/harness-pi';
import { assertAnswered, model, prompt, readJob } from '../task.ts';
import { hostSandbox } from './host-sandbox.ts';

const { url, apiKey, directory } = readJob();
const models = [
  {
    id: model,
    name: model,
    reasoning: false,
    input: ['text' as const],
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    contextWindow: 200_000,
    maxTokens: 32_000,
  },
];
const agent = new HarnessAgent({
  harness: createPi({
    auth: {},
    providers: { scripted: { baseUrl: url, apiKey, api: 'anthropic-messages', models } },
  }),
  model: `scripted/${model}`,
  sandbox: hostSandbox(directory, { HOME: directory }),
  permissionMode: 'allow-all',
});
const session = await agent.createSession();
assertAnswered((await agent.generate({ session, prompt })).text);
console.log('{}');
await session.destroy();
