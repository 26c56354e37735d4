import { EventEmitter } from 'node:events';
import type { SpawnedProcess } from '@anthropic-ai/claude-agent-sdk/core';
import type { StdinProcess } from '@terret/harness-core';

/** A sandbox's process in the shape of a child process, which is what the SDK drives. */
export function asChildProcess({ stdin, stdout, exited, kill }: StdinProcess): SpawnedProcess {
  const child = Object.assign(new EventEmitter(), {
    stdin,
    stdout,
    killed: false,
    exitCode: null as number | null,
    kill(): boolean {
      child.killed = true;
      kill();
      return true;
    },
  });
  void exited.then((code) => {
    child.exitCode = code;
    child.emit('exit', code, null);
  });
  return child;
}
