export type { Driver, DriverCapabilities, DriverInstance, RequestHints, SessionPlan } from './driver.ts';
export type {
  HarnessEvent,
  HarnessSession,
  HostToolSpec,
  OpenOptions,
  Skill,
  ToolResult,
} from './harness-session.ts';
export type { Probe } from './probe.ts';
export { createRegistry, type Registry } from './registry.ts';
export type { Sandbox, SandboxCapabilities, SandboxSession, SandboxSpec, StdinProcess } from './sandbox.ts';
