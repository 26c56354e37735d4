export type { Bill } from './provider/bill.ts';
export { type ProviderOptions, type ScriptedProvider, startProvider } from './provider/provider.ts';
export type { Script, ScriptedCall, ScriptedReply, SeenRequest } from './provider/script.ts';
