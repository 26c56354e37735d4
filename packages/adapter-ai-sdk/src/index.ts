export type { HarnessBinding } from './binding.ts';
export { type AiSdkDriverOptions, aiSdkDriver } from './driver.ts';
export { openHarnessSession } from './session.ts';
