import { mockDriver } from '@terret/testkit';

/** The mock as an adapter, which the workers load by this file's path. */
export default mockDriver({ maxOutputTokens: 1024 });
