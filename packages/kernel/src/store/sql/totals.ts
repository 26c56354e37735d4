// Running totals of the ledger. They are a cache: a line counts by itself until it is marked as totalled,
// in the transaction that adds it to its totals. That is never an append's, so appends share no row here.
import { crc32 } from 'node:zlib';
import { type Summary, sha256, TerretError } from '@terret/protocol';
import { addTotal, totalOf } from '../charge-total.ts';
import type { Charge, ChargeTotal, LedgerRange } from '../store.ts';
import { type Database, inGroups, parseStored, places, type Transaction, writeApart } from './database.ts';
import { type ChargeRow, chargeColumns, chargePages, parseCharge } from './ledger.ts';

const linesAtOnce = 500;
/** About one booking in this many is followed by adding up the lines that wait. */
const bookingsPerRound = 64;
const dayMs = 86_400_000;

type TotalRow = { name: string; shelf: string; digest: string; body: string };

const digestOf = (shelf: string, body: string): string => String(crc32(shelf + body));

/** Totals that keep sessions apart, those that do not, and one of every line, which shows if another is lost. */
type Detail = 'sessions' | 'kinds' | 'tally';

/** Each line is in six totals: one of each detail for its day, and one of each for all time. */
const shelfOf = (detail: Detail, day?: string): string => (day === undefined ? detail : `${detail}/${day}`);

const isSound = ({ shelf, digest, body }: Omit<TotalRow, 'name'>): boolean =>
  digest === digestOf(shelf, body);
const parseTotal = (row: TotalRow): ChargeTotal | undefined =>
  isSound(row) ? JSON.parse(row.body) : undefined;

/** A line of the first release names no repository, so it gets its session's, while that exists. */
async function withRepos(tx: Transaction, charges: Charge[]): Promise<Charge[]> {
  const ids = new Set(charges.flatMap(({ repo, session }) => (repo === undefined ? session : [])));
  const summaries = new Map<string, Summary>();
  for (const group of inGroups([...ids])) {
    const sql = `SELECT id, summary FROM sessions WHERE status IS NOT NULL AND id IN (${places(group)})`;
    for (const { id, summary } of await tx.query<{ id: string; summary: string }>(sql, ...group)) {
      try {
        summaries.set(id, parseStored(summary, id));
      } catch {
        // Whoever reads that session is told of the damage. Its spend is still known.
      }
    }
  }
  return charges.map((charge) => {
    const { repo, createdAt = '' } = summaries.get(charge.session) ?? {};
    // An earlier line is of a removed session that had the same id.
    return repo && charge.time >= createdAt ? { repo, ...charge } : charge;
  });
}

/** Puts every line back to be added up again. */
async function forgetTotals(tx: Transaction): Promise<void> {
  await tx.lock('totals', 'exclusive');
  await tx.query('DELETE FROM totals');
  await tx.query('UPDATE charges SET totalled = 0 WHERE totalled = 1');
}

function totalsOf(charges: Charge[]): Map<string, { shelf: string; total: ChargeTotal }> {
  const totals = new Map<string, { shelf: string; total: ChargeTotal }>();
  for (const charge of charges) {
    const { session, day: date, requests, nano, usage, ...kind } = totalOf(charge);
    const details = {
      sessions: { ...kind, session },
      kinds: kind,
      tally: { model: '', pools: [], estimate: false },
    };
    for (const [detail, members] of Object.entries(details)) {
      const key = JSON.stringify(members);
      for (const day of [undefined, date]) {
        const shelf = shelfOf(detail as Detail, day);
        const total = addTotal({ ...members, day, requests, nano, usage }, totals.get(shelf + key)?.total);
        totals.set(shelf + key, { shelf, total });
      }
    }
  }
  return new Map([...totals].map(([place, entry]) => [sha256(place), entry]));
}

/** Adds up the newest page of waiting lines below `before`. Returns where the next page begins, if there is one. */
async function addPage(tx: Transaction, before: number): Promise<number | undefined> {
  await tx.lock('totals', 'exclusive');
  const rows = await tx.query<ChargeRow>(
    `SELECT ${chargeColumns} FROM charges WHERE totalled = 0 AND line < ? ORDER BY line DESC LIMIT ${linesAtOnce}`,
    before,
  );
  // A hold is still to change, and a booking never does.
  const booked = rows
    .map((row) => ({ line: row.line, charge: parseCharge(row) }))
    .filter(({ charge }) => charge.state === 'booked');
  const charges = booked.map(({ charge }) => charge);
  for (const group of inGroups([...totalsOf(await withRepos(tx, charges))])) {
    const names = group.map(([name]) => name);
    const sql = `SELECT name, shelf, digest, body FROM totals WHERE name IN (${places(names)})`;
    const stored = new Map(
      (await tx.query<TotalRow>(sql, ...names)).map((row) => [row.name, parseTotal(row)]),
    );
    // A damaged total must not be built on. The lines stay waiting, and the report that meets it starts afresh.
    if ([...stored.values()].includes(undefined)) throw new DamagedTotal();
    await tx.query(
      `INSERT INTO totals (name, shelf, digest, body) VALUES ${places(group, '(?, ?, ?, ?)')}
       ON CONFLICT (name) DO UPDATE SET digest = excluded.digest, body = excluded.body`,
      ...group.flatMap(([name, { shelf, total }]) => {
        const body = JSON.stringify(addTotal(total, stored.get(name)));
        return [name, shelf, digestOf(shelf, body), body];
      }),
    );
  }
  for (const lines of inGroups(booked.map(({ line }) => line)))
    await tx.query(`UPDATE charges SET totalled = 1 WHERE line IN (${places(lines)})`, ...lines);
  return rows[linesAtOnce - 1]?.line;
}

class DamagedTotal extends TerretError {
  constructor() {
    super('damaged', 'A running total of the ledger is damaged again. Check the disk of the store.');
  }
}

async function addUp(database: Database, pages = Infinity): Promise<void> {
  let before: number | undefined = Number.MAX_SAFE_INTEGER;
  for (let page = 0; page < pages && before !== undefined; page++) {
    const start: number = before;
    before = await database.write((tx) => addPage(tx, start));
  }
}

/** To be called once `charges` are committed. It never fails, since a report adds up whatever is left. */
export async function keepTotals(database: Database, charges: Charge[]): Promise<void> {
  if (!charges.some(({ id, state }) => state === 'booked' && crc32(id) % bookingsPerRound === 0)) return;
  await addUp(database, Math.ceil(charges.length / linesAtOnce)).catch(() => {});
}

type Days = { from: string; to: string } | undefined;

const linesIn = (totals: ChargeTotal[]): number => totals.reduce((sum, { requests }) => sum + requests, 0);

async function readShelf(tx: Transaction, detail: Detail, days: Days): Promise<ChargeTotal[]> {
  const rows = await tx.query<TotalRow>(
    `SELECT shelf, digest, body FROM totals WHERE shelf >= ? AND shelf ${days ? '<' : '<='} ?`,
    shelfOf(detail, days?.from),
    shelfOf(detail, days?.to),
  );
  if (!rows.every(isSound)) throw new DamagedTotal();
  // One long text is parsed sooner than its parts.
  return JSON.parse(`[${rows.map(({ body }) => body).join()}]`);
}

/** The totals of whole days, or of all time, with the lines that are in none yet. */
async function readShelves(
  database: Database,
  bySession: boolean,
  days: Days,
): Promise<Array<Charge | ChargeTotal>> {
  const backlog = await database.read((tx) =>
    tx.query(`SELECT line FROM charges WHERE totalled = 0 ORDER BY line LIMIT 1 OFFSET ${linesAtOnce}`),
  );
  if (backlog.length > 0) await addUp(database);
  return database.read(async (tx) => {
    const totals = await readShelf(tx, bySession ? 'sessions' : 'kinds', days);
    if (linesIn(totals) !== linesIn(await readShelf(tx, 'tally', days))) throw new DamagedTotal();
    const waiting = await tx.query<ChargeRow>(`SELECT ${chargeColumns} FROM charges WHERE totalled = 0`);
    const lines = waiting
      .map(parseCharge)
      .filter(({ time }) => !days || (time >= days.from && time < days.to));
    return [...totals, ...(await withRepos(tx, lines))];
  });
}

export async function* readTotals(
  database: Database,
  { since, until, bySession, byDay }: LedgerRange,
): AsyncGenerator<Charge | ChargeTotal> {
  const midnight = (time: string, round: (days: number) => number): string =>
    new Date(round(Date.parse(time) / dayMs) * dayMs).toISOString();
  const [start, end] = [since ?? '', until ?? '9999'];
  const [from, to] = [since ? midnight(since, Math.ceil) : start, until ? midnight(until, Math.floor) : end];

  // Part of a day has no total, so its lines are read.
  const parts: Array<[string, string]> =
    from < to
      ? [
          [start, from],
          [to, end],
        ]
      : [[start, end]];
  for (const [first, last] of parts.filter(([first, last]) => first < last)) {
    for await (const page of chargePages(database, first, last))
      yield* await database.read((tx) => withRepos(tx, page));
  }
  if (from >= to) return;

  const days = byDay || since || until ? { from: from.slice(0, 10), to: to.slice(0, 10) } : undefined;
  yield* await readShelves(database, bySession, days).catch(async (error: unknown) => {
    if (!(error instanceof DamagedTotal)) throw error;
    await writeApart(database, forgetTotals);
    return readShelves(database, bySession, days);
  });
}
