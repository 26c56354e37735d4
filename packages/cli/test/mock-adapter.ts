import { mockDriver } from '@terret/testkit';

export default mockDriver({ efforts: ['low'] });
