export type { CodexConfig } from './config.ts';
export { codex } from './driver.ts';
