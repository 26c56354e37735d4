import { crc32 } from 'node:zlib';
import { TerretError, toUsd } from '@terret/protocol';
import type { Balance, Charge } from '../store.ts';
import { containing, type Database, parseStored, type Transaction } from './database.ts';
import { type LeaseRow, liveHolder, stallMs } from './leases.ts';

/** What a batch does to one account. It has a cap only where it makes a new hold. */
interface Movement {
  nano: number;
  capNano: number;
}

/** A line that an earlier release wrote has no checksum. */
export type ChargeRow = { id: string; body: string; line: number; checksum: number | null };
export const chargeColumns = 'id, body, line, checksum';

export function parseCharge({ id, body, checksum }: ChargeRow): Charge {
  if (checksum === null || checksum === crc32(body)) return parseStored(body, `Charge ${id}`);
  throw new TerretError(
    'damaged',
    `Charge ${id} is damaged: it does not match its checksum. Restore the store from a backup.`,
  );
}

/** An account's running total is stored twice, once with its bits inverted, so that damage to either shows. */
const soundTotal = 'CASE WHEN inverted = -1 - nano THEN nano END AS nano';
type AccountRow = { nano: number | null };

/** What an account's lines add up to. It searches the whole ledger, so it is only for a damaged total. */
async function addUpAccount(tx: Transaction, key: string): Promise<number> {
  let total = 0;
  for (let after: number | undefined = 0; after !== undefined; ) {
    const rows: ChargeRow[] = await tx.query(
      `SELECT ${chargeColumns} FROM charges WHERE line > ? AND body LIKE ? ESCAPE '!' ORDER BY line LIMIT 500`,
      after,
      containing(JSON.stringify(key)),
    );
    for (const { accounts, nano } of rows.map(parseCharge)) {
      if (accounts.some((account) => account.key === key)) total += nano;
    }
    after = rows.at(-1)?.line;
  }
  return total;
}

/** Adds to an account whose lines are already entered, and returns its new total. */
async function addToAccount(tx: Transaction, key: string, added: number): Promise<number> {
  const [row] = await tx.query<AccountRow>(
    `INSERT INTO accounts (name, nano, inverted) VALUES (?, ?, ?)
     ON CONFLICT (name) DO UPDATE SET nano = accounts.nano + excluded.nano, inverted = accounts.inverted - excluded.nano
     RETURNING ${soundTotal}`,
    ...[key, added, -1 - added],
  );
  if (typeof row?.nano === 'number') return row.nano;
  const total = await addUpAccount(tx, key);
  await tx.query('UPDATE accounts SET nano = ?, inverted = ? WHERE name = ?', total, -1 - total, key);
  return total;
}

/** Writes one line of the ledger, and returns it with what it adds to each of its accounts. */
async function enter(tx: Transaction, session: string, charge: Charge): Promise<[Charge, number]> {
  const { id, time, nano } = charge;
  if (!Number.isSafeInteger(nano) || nano < 0) {
    throw new TerretError('wrong_state', `Charge ${id} is for ${nano} nano-dollars, which is not an amount.`);
  }
  const [row] = await tx.query<ChargeRow>(`SELECT ${chargeColumns} FROM charges WHERE id = ?`, id);
  if (!row) {
    const body = JSON.stringify(charge);
    await tx.query(
      'INSERT INTO charges (id, time, body, checksum) VALUES (?, ?, ?, ?)',
      id,
      time,
      body,
      crc32(body),
    );
    for (const key of new Set(charge.state === 'held' ? charge.accounts.map(({ key }) => key) : [])) {
      await tx.query(
        'INSERT INTO holds (charge, account, session, nano) VALUES (?, ?, ?, ?)',
        id,
        key,
        session,
        nano,
      );
    }
    return [charge, nano];
  }
  if (charge.state === 'held') throw new TerretError('wrong_state', `Charge ${id} is already in the ledger.`);
  const earlier = parseCharge(row);
  if (earlier.state === 'booked') return [charge, 0];
  // A request stays in the period and the accounts that admitted it, however late it is booked.
  const booked = { ...charge, time: earlier.time, accounts: earlier.accounts };
  const body = JSON.stringify(booked);
  await tx.query('UPDATE charges SET body = ?, checksum = ? WHERE id = ?', body, crc32(body), id);
  await tx.query('DELETE FROM holds WHERE charge = ?', id);
  return [booked, nano - earlier.nano];
}

/** Throws `budget_exhausted` if a new hold leaves an account's running total above its cap. */
export async function applyCharges(tx: Transaction, session: string, charges: Charge[]): Promise<void> {
  const movements = new Map<string, Movement>();
  for (const charge of charges) {
    const [{ accounts, state }, added] = await enter(tx, session, charge);
    for (const [key, entries] of Map.groupBy(accounts, (account) => account.key)) {
      const { nano = 0, capNano = Infinity } = movements.get(key) ?? {};
      const caps = state === 'held' ? entries.map((account) => account.capNano ?? Infinity) : [];
      movements.set(key, { nano: nano + added, capNano: Math.min(capNano, ...caps) });
    }
  }
  // Each update locks its row, so every transaction takes them in the same order.
  for (const [key, { nano, capNano }] of [...movements].sort(([a], [b]) => (a < b ? -1 : 1))) {
    if ((await addToAccount(tx, key, nano)) <= capNano) continue;
    throw new TerretError(
      'budget_exhausted',
      `This request could take ${key} past its cap of $${toUsd(capNano)}. Raise the cap to go on.`,
    );
  }
}

export async function balanceOf(tx: Transaction, key: string): Promise<Balance> {
  const [row] = await tx.query<AccountRow>(`SELECT ${soundTotal} FROM accounts WHERE name = ?`, key);
  const total = row ? (row.nano ?? (await addUpAccount(tx, key))) : 0;
  const holds = await tx.query<LeaseRow & { nano: number }>(
    `SELECT id, holder, expires - ${tx.now} AS remaining, nano
     FROM holds JOIN sessions ON id = session WHERE account = ? AND expires > ${tx.now} - ${stallMs}`,
    key,
  );
  const heldNano = holds.filter(liveHolder).reduce((sum, hold) => sum + hold.nano, 0);
  return { spentNano: total - heldNano, heldNano };
}

/** The lines from ISO time `since`, and before `until`, oldest first. */
export async function* chargePages(
  database: Database,
  since: string,
  until: string,
): AsyncGenerator<Charge[]> {
  let cursor: { time: string; line: number } | undefined = { time: since, line: 0 };
  while (cursor) {
    const after: [string, number] = [cursor.time, cursor.line];
    const rows = await database.read((tx) =>
      tx.query<ChargeRow & { time: string }>(
        `SELECT ${chargeColumns}, time FROM charges WHERE (time, line) > (?, ?) AND time < ?
         ORDER BY time, line LIMIT 500`,
        ...after,
        until,
      ),
    );
    yield rows.map(parseCharge);
    cursor = rows.at(-1);
  }
}

export async function* readCharges(database: Database, since = '1970-01-01'): AsyncGenerator<Charge> {
  if (Number.isNaN(Date.parse(since))) {
    throw new TerretError(
      'invalid_config',
      `${JSON.stringify(since)} is not a time. Write it as 2030-01-31.`,
    );
  }
  for await (const page of chargePages(database, new Date(since).toISOString(), '9999')) yield* page;
}
