export type { PiConfig } from './config.ts';
export { pi } from './driver.ts';
