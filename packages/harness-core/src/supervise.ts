import { addAbortListener } from 'node:events';
import { TerretError } from '@terret/protocol';
import type { StdinProcess } from './sandbox.ts';

/** A harness's process, with its death and the caller's signal turned into the seam's errors. */
export interface Supervised {
  /**
   * Runs `work`, unless the process dies first (`harness_crashed`, with the end of its stderr) or
   * the signal fires (`aborted`, and the process is ended).
   */
  guard<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T>;
  /** Ends the process and waits until it is gone. Idempotent. */
  close(): Promise<void>;
}

/** `name` is what errors call the harness. This reads the process's stderr. */
export function supervise(name: string, child: StdinProcess): Supervised {
  const waiting = new Set<(error: TerretError) => void>();
  let ending: TerretError | undefined;
  let tail = '';
  const end = (error: TerretError): void => {
    ending ??= error;
    for (const reject of waiting) reject(ending);
    child.kill();
  };
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    tail = (tail + text).slice(-2000);
  });
  // A write to a dead process fails first, and the exit that follows says more.
  child.stdin.on('error', () => child.kill());
  void child.exited.then((code) => {
    const said = tail.trim().toWellFormed();
    end(new TerretError('harness_crashed', `${name} exited with code ${code}${said ? `: ${said}` : '.'}`));
  });
  return {
    async guard<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
      const abort = (): void =>
        end(new TerretError('aborted', `${name} was stopped.`, { cause: signal.reason }));
      if (signal.aborted) abort();
      if (ending) throw ending;
      const { promise, reject } = Promise.withResolvers<T>();
      const listener = addAbortListener(signal, abort);
      waiting.add(reject);
      try {
        return await Promise.race([promise, work()]);
      } finally {
        waiting.delete(reject);
        listener[Symbol.dispose]();
      }
    },
    async close() {
      end(new TerretError('aborted', `${name} was closed.`));
      await child.exited;
    },
  };
}
