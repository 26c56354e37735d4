import type { Cli } from './cli.ts';

/** `first` aborts at the first SIGINT, SIGTERM or SIGHUP, and `second` at the next. A third ends the process. */
export interface Interrupts {
  first: AbortSignal;
  second: AbortSignal;
}

const names = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const echoMs = 500;

export function catchSignals({ env }: Cli): Interrupts {
  const [first, second] = [new AbortController(), new AbortController()];
  let lastAt = Number.NEGATIVE_INFINITY;
  function onSignal(): void {
    // npm passes on the Ctrl-C that the terminal has already sent to this process.
    if (env.npm_lifecycle_event && performance.now() - lastAt < echoMs) return;
    lastAt = performance.now();
    if (second.signal.aborted) process.exit(130);
    (first.signal.aborted ? second : first).abort();
  }
  for (const name of names) process.on(name, onSignal);
  return { first: first.signal, second: second.signal };
}
