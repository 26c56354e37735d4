import type { Cli } from '../environment/cli.ts';

export async function cancel(cli: Cli, _flags: object, id: string): Promise<void> {
  const summary = await (await cli.runner()).cancel(id);
  const { status } = summary;
  cli.output.result(
    summary,
    status === 'cancelled' ? `Session ${id}: cancelled` : `Session ${id} has no open turn: it is ${status}.`,
  );
}

export async function steer(cli: Cli, _flags: object, id: string, text: string): Promise<void> {
  const runner = await cli.runner();
  await runner.steer(id, text);
  cli.output.result(await runner.show(id), `Session ${id} gets this with its next request.`);
}

export async function rm(cli: Cli, { force = false }: { force?: boolean }, named: string[]): Promise<void> {
  const runner = await cli.runner();
  const ids = [...new Set(named)];
  // A mistyped id removes nothing.
  for (const id of ids) await runner.show(id);
  for (const id of ids) await runner.remove(id, { force });
  cli.output.result(
    ids.map((id) => ({ id })),
    `Removed ${ids.join(', ')}.`,
  );
}
