import type { SessionStore } from '@terret/kernel';
import { type LogRecord, Status, validate } from '@terret/protocol';
import type { Cli } from '../environment/cli.ts';
import { showSummary } from '../view/summary.ts';
import { dollars, oneLine, table } from '../view/text.ts';
import { Timeline } from '../view/timeline.ts';

export async function ls(cli: Cli, flags: { status?: string; limit: number; after?: string }): Promise<void> {
  const { limit, after } = flags;
  const status = flags.status === undefined ? undefined : validate(Status, flags.status, '--status');
  const found = await (await cli.store()).list({ limit: limit + 1, after, status });
  const sessions = found.slice(0, limit).map(({ summary }) => summary);
  const rows = sessions.map(({ id, status, spentUsd, steps, updatedAt, prompt }) => [
    id,
    status,
    dollars(spentUsd),
    steps,
    `${updatedAt.slice(0, 16)}Z`,
    oneLine(prompt, 50),
  ]);
  cli.output.result(
    sessions,
    rows.length > 0
      ? table([['SESSION', 'STATUS', 'SPENT', 'STEPS', 'UPDATED', 'PROMPT'], ...rows])
      : 'No sessions.',
  );
  if (found.length > limit && limit > 0)
    cli.output.note(`There are more: add --after ${sessions.at(-1)?.id}`);
}

export async function show(cli: Cli, _flags: object, id: string): Promise<void> {
  cli.subject = id;
  const summary = await (await cli.runner()).show(id);
  const { prompt, harness, model, sandbox, repo, label, origin, createdAt, attempts, text } = summary;
  const fork = origin && `${origin.session}, step ${origin.step}`;
  const facts = Object.entries({
    prompt,
    harness,
    model,
    sandbox,
    checkout: repo,
    label,
    'fork of': fork,
    created: createdAt,
    attempts,
  });
  const about = table(facts.flatMap(([name, value]) => (value ? [[name, value]] : [])));
  cli.output.result(
    summary,
    [about, text.trim(), showSummary(summary, cli.name)].filter(Boolean).join('\n\n'),
  );
}

async function* pagesOf(store: SessionStore, id: string): AsyncGenerator<LogRecord> {
  for (let after: number | undefined = 0; after !== undefined; ) {
    const records = await store.read(id, { after, limit: 500 });
    yield* records;
    after = records.at(-1)?.seq;
  }
}

export async function log(cli: Cli, { follow }: { follow?: boolean }, id: string): Promise<void> {
  const { output } = cli;
  const runner = await cli.runner();
  await runner.show(id);
  const timeline = new Timeline(output, 'stdout');
  for await (const record of follow ? runner.attach(id) : pagesOf(runner.store, id)) {
    if (output.json) output.printJson(record);
    else timeline.show(record);
    await output.flush();
    if (output.closed) return;
  }
}
