import { fork } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';

/** Another process that uses a store. `entry` opens one and hands it to `serveStore`. */
export async function storeProcess(entry: URL, address: string) {
  const child = fork(entry, [address]);
  const exited = once(child, 'exit');
  const kill = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  onTestFinished(kill);
  const reply = async () => {
    const [message] = await Promise.race([once(child, 'message'), exited.then(() => ['exited'])]);
    return message;
  };
  await reply();
  return {
    child,
    kill,
    /** Resolves with the command's result, or its error code. */
    ask(command: string, ...args: unknown[]) {
      child.send({ command, args });
      return reply();
    },
  };
}
