export { mockDriver } from './mock/driver.ts';
export type { MockDriverOptions, MockFault, MockMoment } from './mock/options.ts';
export type { Bill } from './provider/bill.ts';
export { type ProviderOptions, type ScriptedProvider, startProvider } from './provider/provider.ts';
export type { Script, ScriptedCall, ScriptedReply, SeenRequest } from './provider/script.ts';
