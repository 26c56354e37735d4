import { describeDriver } from '@terret/conformance';
import { bubblewrap } from '@terret/sandbox-local';
import driver from './driver.ts';

describeDriver({ driver, sandbox: bubblewrap() });
