import { sha256, TerretError } from '@terret/protocol';
import type { Identity, Scope } from '../api/schemas.ts';

export interface Token {
  /** Recorded on the token's decisions. */
  name: string;
  token: string;
  /** The default is all. Every token can read. */
  scopes?: readonly Scope[] | undefined;
}

const allScopes: Scope[] = ['read', 'approve', 'run'];
/** The log gives these names to decisions that no person made. */
const reservedNames = ['policy', 'kernel', 'expiry'];

/** Returns the way to tell whose an Authorization header is. */
export function readTokens(tokens: readonly Token[]): (header?: string) => Identity | undefined {
  if (tokens.length === 0) throw new TerretError('invalid_config', 'The server needs at least one token.');
  // By digest, so that the time that a look-up takes says nothing of a token.
  const identities = new Map<string, Identity>();
  for (const { name, token, scopes = allScopes } of tokens) {
    const refuse = (why: string): TerretError =>
      new TerretError('invalid_config', `The token ${JSON.stringify(name)} ${why}.`);
    if (!/^[\p{L}\p{N}._@-]{1,100}$/u.test(name) || reservedNames.includes(name))
      throw refuse(`needs another name: letters, digits and ._@-, but not ${reservedNames.join(', ')}`);
    if (!/^[!-~]+$/.test(token)) throw refuse('must be printable ASCII with no spaces');
    if (scopes.some((scope) => !allScopes.includes(scope)))
      throw refuse(`has an unknown scope. Use ${allScopes.join(', ')}`);
    if (identities.has(sha256(token))) throw refuse('has the same value as another');
    const granted = allScopes.filter((scope) => scope === 'read' || scopes.includes(scope));
    identities.set(sha256(token), { name, scopes: granted });
  }
  return (header = '') => identities.get(sha256(/^Bearer +(\S+)$/i.exec(header)?.[1] ?? ''));
}
