import { assertSessionId, sha256 } from '@terret/protocol';
import type { PostedMail } from '../store.ts';
import { parseStored, type Transaction } from './database.ts';
import { existing, lockSession } from './leases.ts';

type Letter = Omit<PostedMail, 'number'>;

/** `token` tells this post, retried, from another under the same key. */
export async function postMail(tx: Transaction, id: string, token: string, letter: Letter): Promise<boolean> {
  existing(await lockSession(tx, id), id);
  // A key is any text, and an index takes neither a NUL nor any length.
  const digest = sha256(JSON.stringify(letter.key));
  const [earlier] = await tx.query<{ token: string }>(
    'SELECT token FROM mail WHERE session = ? AND digest = ?',
    id,
    digest,
  );
  if (earlier) return earlier.token === token;
  await tx.query(
    `INSERT INTO mail (session, number, digest, token, body)
     VALUES (?, (SELECT coalesce(max(number), 0) + 1 FROM mail WHERE session = ?), ?, ?, ?)`,
    id,
    id,
    digest,
    token,
    JSON.stringify(letter),
  );
  return true;
}

export async function readMail(tx: Transaction, id: string, after: number): Promise<PostedMail[]> {
  assertSessionId(id);
  const rows = await tx.query<{ number: number; body: string }>(
    'SELECT number, body FROM mail WHERE session = ? AND number > ? ORDER BY number',
    id,
    after,
  );
  return rows.map(({ number, body }) => ({
    number,
    ...parseStored<Letter>(body, `Mail ${number} of session ${id}`),
  }));
}
