import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type LogRecord, type SignedReceipt, verifyReceipt } from '@terret/protocol';
import type { Cli } from '../environment/cli.ts';
import { checkoutOf, parseJson, readText } from '../input/files.ts';
import { oneLine, plural } from '../view/text.ts';

interface VerifyFlags {
  key: string;
  log?: string;
  commit?: string;
  cwd?: string;
}

const maxMebibytes = 500;

async function readLog(file: string): Promise<LogRecord[]> {
  const lines = (await readText(file, maxMebibytes)).split('\n');
  // The verifier takes nothing in them on trust.
  return lines.flatMap((line, index) =>
    line.trim() ? [parseJson(line, `${file}:${index + 1}`) as LogRecord] : [],
  );
}

async function treeOf(repo: string, commit: string): Promise<string> {
  const { createWorkspaces } = await import('@terret/workspace');
  await using cache = await mkdtempDisposable(join(tmpdir(), 'terret-verify-'));
  return await createWorkspaces({ cacheDirectory: cache.path }).treeOf({ repo, commit });
}

/** Needs no store, state directory or network. */
export async function verify({ output }: Cli, flags: VerifyFlags, file: string): Promise<number> {
  const signed = parseJson(await readText(file, maxMebibytes), file);
  const problems = verifyReceipt(signed, {
    publicKey: await readText(flags.key, 1),
    records: flags.log === undefined ? undefined : await readLog(flags.log),
    tree: flags.commit === undefined ? undefined : await treeOf(checkoutOf(flags), flags.commit),
  });
  if (problems.length > 0) {
    const listed = problems.map((problem) => `  ${oneLine(problem)}`);
    output.result(
      { verified: false, problems },
      [`Not verified: ${plural(problems.length, 'problem')}.`, ...listed].join('\n'),
    );
    return 1;
  }
  const { session, status } = (signed as SignedReceipt).receipt;
  const checked = [
    'the signature',
    'the contract',
    flags.log && 'the log',
    flags.commit && 'the commit',
  ].filter(Boolean);
  output.result(
    { verified: true, problems },
    `Verified ${checked.join(', ')}. Session ${session}: ${status}`,
  );
  return 0;
}
