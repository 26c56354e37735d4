import { reportSpend, type SpendGroup, type SpendRow } from '@terret/kernel';
import { TerretError } from '@terret/protocol';
import { stringify } from 'csv-stringify/sync';
import type { Cli } from '../environment/cli.ts';
import { dollars, table } from '../view/text.ts';

const tokens = ['input', 'cacheRead', 'cacheWrite', 'output'] as const;
const money = ['spentUsd', 'knownUsd', 'estimatedUsd', 'heldUsd'] as const;

/** Other spellings are refused, because `Date` would guess which number is the month. */
function assertIsoDate(since: string): void {
  const day = since.slice(0, 10);
  const exists = /^\d{4}-\d\d-\d\d$/.test(day) && new Date(day).toJSON()?.startsWith(day);
  if (exists && /^(T[\d:.]+(Z|[+-][\d:]+))?$/.test(since.slice(10))) return;
  throw new TerretError(
    'invalid_config',
    `--since ${JSON.stringify(since)} is not a date. Write 2026-03-01, or 2026-03-01T09:00Z.`,
  );
}

function toCsv(by: SpendGroup, rows: SpendRow[]): string {
  const records = rows.map((row) => [
    row.id,
    ...money.map((key) => row[key].toFixed(9)),
    row.requests,
    ...tokens.map((key) => row.usage[key]),
  ]);
  // A label is the caller's text, which a spreadsheet must not take for a formula.
  return stringify([[by, ...money, 'requests', ...tokens], ...records], { escape_formulas: true });
}

function toTable(by: SpendGroup, rows: SpendRow[]): string {
  if (rows.length === 0) return 'Nothing was spent.';
  return table([
    [by.toUpperCase(), 'SPENT', 'KNOWN', 'ESTIMATED', 'HELD', 'REQUESTS'],
    ...rows.map((row) => [row.id || '(none)', ...money.map((key) => dollars(row[key])), row.requests]),
  ]);
}

export async function spend(
  cli: Cli,
  { by, since, csv }: { by: SpendGroup; since?: string; csv?: boolean },
): Promise<void> {
  const { output } = cli;
  if (csv && output.json) throw new TerretError('invalid_config', 'Give --csv or --json, not both.');
  if (since !== undefined) assertIsoDate(since);
  const rows = await reportSpend(await cli.store(), { by, since });
  if (csv) output.print(toCsv(by, rows).trimEnd());
  else output.result(rows, toTable(by, rows));
}
