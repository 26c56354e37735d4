import { constants } from 'node:buffer';
import { type Summary, TerretError } from '@terret/protocol';
import type { Cli } from '../environment/cli.ts';
import { checkoutOf } from '../input/files.ts';
import { oneLine, plural, visible } from '../view/text.ts';
import { showChange } from '../view/timeline.ts';

function warn({ output }: Cli, { secretsInDiff, unsaved = [] }: Summary): void {
  for (const note of unsaved) output.note(oneLine(note));
  if (secretsInDiff.length > 0)
    output.note(`Warning: the changes hold the value of ${secretsInDiff.join(', ')}.`);
}

export async function diff(cli: Cli, { step }: { step?: number }, id: string): Promise<void> {
  const { output } = cli;
  const runner = await cli.runner();
  const { patch, files, renames } = await runner.diff(id, { step });
  function text(): string {
    if (patch.length <= constants.MAX_STRING_LENGTH) return Buffer.from(patch).toString();
    throw new TerretError(
      'invalid_config',
      `The patch is too large to show. Save it with: terret diff ${id} > changes.patch`,
    );
  }
  if (output.json)
    output.printJson({ session: id, files, ...(renames.length > 0 && { renames }), patch: text() });
  else if (files.length === 0)
    output.note(`${step === undefined ? 'Session' : `Step ${step} of session`} ${id} changed no file.`);
  else output.write('stdout', process.stdout.isTTY ? visible(text().replaceAll('\r\n', '\n')) : patch);
  warn(cli, await runner.show(id));
}

export async function apply(
  cli: Cli,
  flags: { cwd?: string; branch?: string | true; message?: string; keepCommits?: boolean },
  id: string,
): Promise<void> {
  const branch = flags.branch === true ? `terret/${id}` : flags.branch;
  if (flags.message !== undefined && branch === undefined)
    throw new TerretError('invalid_config', '--message is for the commit that --branch makes. Add --branch.');
  if (flags.keepCommits && branch === undefined)
    throw new TerretError(
      'invalid_config',
      '--keep-commits is for the branch that --branch makes. Add --branch.',
    );
  const runner = await cli.runner();
  const summary = await runner.show(id);
  const repo = flags.cwd === undefined && summary.repo ? undefined : checkoutOf(flags);
  const applied = await runner.apply(id, {
    repo,
    branch,
    message: flags.message,
    keepCommits: flags.keepCommits,
  });
  const { files, alreadyApplied, commit } = applied;
  const place = commit ? `the branch ${branch} (${commit.slice(0, 12)})` : (repo ?? summary.repo);
  const done = [`Applied ${plural(files.length, 'file')} to ${place}.`, ...files.map(showChange)].join('\n');
  const nothing = alreadyApplied ? `The changes are already in ${place}.` : `Session ${id} changed no file.`;
  cli.output.result(
    { session: id, ...applied, branch },
    alreadyApplied || (files.length === 0 && !commit) ? nothing : done,
  );
  if (summary.status !== 'completed')
    cli.output.note(`Notice: the session is ${summary.status}, so its work may be unfinished.`);
  warn(cli, summary);
}
