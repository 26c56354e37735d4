export type { ClaudeCodeConfig } from './config.ts';
export { claudeCode } from './driver.ts';
