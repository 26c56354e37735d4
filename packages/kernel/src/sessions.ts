// What `@terret/runner` is built on. Programs use the runner: this entry point follows its needs.

export { checkRules } from './policy/check-rules.ts';
export { assertPriced } from './port/pricing.ts';
export { wiresOf } from './port/provider.ts';
export {
  assertSamePrompt,
  cancelSession,
  decideApproval,
  describeSession,
  steerSession,
} from './session/control.ts';
export { forkSession } from './session/fork.ts';
export type { Decision, HandleOptions, Host, SecretBroker, Site } from './session/host.ts';
export type { HostTool, HostToolContext, HostToolOutput } from './session/host-tool.ts';
export { openSession } from './session/open.ts';
export { assertSendable, type SendOptions } from './session/opening.ts';
export { readCheckpoints } from './session/read-checkpoints.ts';
export type { EnqueueOptions, ResumeOptions, Session } from './session/session.ts';
export type { Turn } from './session/turn.ts';
export { exportSession, type ImportOptions, importSession } from './transfer/transfer.ts';
