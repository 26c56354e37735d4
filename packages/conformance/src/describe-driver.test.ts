import { bubblewrap } from '@terret/sandbox-local';
import { mockDriver } from '@terret/testkit';
import { describeDriver } from './index.ts';

const question = (text) => ({ name: 'ask', input: { question: text } });

describeDriver({ driver: mockDriver(), sandbox: bubblewrap(), question });

const bare = { seeding: false, hostTools: false, onlyHostTools: false, compaction: false };
describeDriver({
  driver: mockDriver({ kind: 'bare-mock', ...bare }),
  model: 'openai/gpt-5.5',
  sandbox: bubblewrap(),
  question,
});
