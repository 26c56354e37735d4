import { describeDriver } from '@terret/conformance';
import { bubblewrap } from '@terret/sandbox-local';
import { opencode } from './index.ts';

describeDriver({
  driver: opencode,
  sandbox: bubblewrap(),
  compactsAt: 190_000,
  question: (question) => ({
    name: 'question',
    input: { questions: [{ question, header: 'Colour', options: [] }] },
  }),
});
