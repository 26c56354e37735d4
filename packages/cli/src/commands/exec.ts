import { join } from 'shlex';
import { drive, stopOnSignals } from '../drive.ts';
import type { Cli } from '../environment/cli.ts';
import { defaults } from '../input/contract.ts';
import { sessionIdOf } from '../input/turn.ts';
import { prepare, type StartFlags } from './run.ts';

export async function exec(cli: Cli, flags: StartFlags & { drain: string }, argv: string[]): Promise<number> {
  const id = sessionIdOf(flags);
  cli.subject = id;
  const stopping = stopOnSignals(cli, flags);
  const job = await prepare(cli, id, flags, ({ harness: _harness, fallback: _fallback, ...given }) => ({
    sandbox: defaults.sandbox,
    ...given,
  }));
  const open = { ...job.open, harness: false } as const;
  return drive(cli, { ...job, id, open, stopping, raw: true, start: (session) => session.exec(join(argv)) });
}
