import type { HarnessV1, HarnessV1ResumeSessionState } from '@ai-sdk/harness';
import type { ToolResult } from '@terret/harness-core';
import type { Effort } from '@terret/protocol';

/** One harness, set up for one session, and what the AI SDK's interface leaves unsaid about it. */
export interface HarnessBinding {
  harness: HarnessV1;
  /** The model as the harness names it. Omit it if the harness's own settings name one. */
  model?: string;
  /**
   * Writes the conversation into the harness's history, and returns the `data` of the resume state
   * that loads it. It is called before the harness starts, and only if there is a conversation.
   */
  seed?(session: { sessionId: string }): Promise<HarnessV1ResumeSessionState['data']>;
  /** Sets the effort of the coming turn. Without it, a turn that changes the effort is refused. */
  setEffort?(effort: Effort | undefined): void;
  /** The model's own id for a call, or undefined if the harness made one up. The default is `id`. */
  callId?(call: { id: string; isHostTool: boolean }): string | undefined;
  /** A host tool's result as the harness takes it. The default is its text, thrown if it is an error. */
  toolOutput?(result: ToolResult): unknown;
  /** Runs after the harness is asked to compact, waits for it to finish, and returns its summary. */
  compacted?(): Promise<string | undefined>;
}
