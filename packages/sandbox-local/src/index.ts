export { type BubblewrapConfig, bubblewrap } from './bubblewrap/bubblewrap.ts';
export { processSandbox } from './process-sandbox.ts';
export type { LocalOptions } from './provider.ts';
