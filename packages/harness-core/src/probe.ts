/** Whether a harness or a sandbox can run here. `fix` is the command or step that mends it. */
export type Probe =
  | { status: 'ready'; version?: string }
  | {
      status: 'missing' | 'broken' | 'unauthenticated' | 'unsupported';
      message: string;
      fix: string;
      version?: string;
    };
