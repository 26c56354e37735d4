import { describeDriver } from '@terret/conformance';
import { bubblewrap } from '@terret/sandbox-local';
import { pi } from './index.ts';

describeDriver({
  driver: pi,
  config: { contextWindow: 200_000 },
  sandbox: bubblewrap(),
  compactsAt: 190_000,
});
