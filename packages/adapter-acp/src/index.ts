export type { AcpConfig } from './config.ts';
export { acp } from './driver.ts';
export type { OpencodeConfig } from './opencode/config.ts';
export { opencode } from './opencode/driver.ts';
