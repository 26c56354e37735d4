export { describeDriver } from './describe-driver.ts';
export type { Subject } from './subject.ts';
