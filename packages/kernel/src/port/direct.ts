import { unescape as decode } from 'node:querystring';
import { type Delivery, TerretError, type TransportRequest } from '@terret/protocol';
import { bodyWriter } from './body-writer.ts';
import type { Provider } from './provider.ts';
import { wires } from './wires/index.ts';
import type { Wire } from './wires/wire.ts';

const defaultUrls = new Map([
  ['anthropic', 'https://api.anthropic.com'],
  ['openai', 'https://api.openai.com'],
]);

/** A base URL may end in its own version, or be a whole route as copied from a provider's page. Any other gets `/v1`. */
function rootOf({ pathname }: URL, wire: Wire): string {
  const given = pathname.replace(/\/+$/, '');
  const route = Object.values(wires)
    .map(({ path }) => path.replace('/v1', ''))
    .find((tail) => given.endsWith(tail));
  if (route) return given.slice(0, -route.length);
  return wire.versionedBase.test(given) ? given : `${given}/v1`;
}

/** A URL's user and password, as the `authorization` header that curl makes of them. */
export const loginOf = ({ username, password }: URL): string | undefined =>
  username || password
    ? `Basic ${Buffer.from(`${decode(username)}:${decode(password)}`).toString('base64')}`
    : undefined;

/** Where requests for the model `id` go. A transport need not say. */
export function originOf(name: string, provider: Provider, id?: string): string | undefined {
  if (!provider.transport) return direct(name, provider).origin;
  return id === undefined ? undefined : provider.transport.describe(provider.modelIds?.[id] ?? id).origin;
}

/** A transport's delivery, or one whose body is already bytes. */
export type Prepared = Omit<Delivery, 'body'> & { body: string | Uint8Array };
type Prepare = (request: TransportRequest) => Promise<Prepared>;

/** The way to a provider that has no transport: the vendor's own routes under a base URL, with a key in a header. */
export function direct(
  name: string,
  provider: Provider,
): { transport: { prepare: Prepare }; origin: string } {
  const base = URL.parse(provider.baseUrl ?? defaultUrls.get(name) ?? '');
  if (base?.protocol !== 'http:' && base?.protocol !== 'https:') {
    const message = `The provider ${name} needs a base URL that starts with http:// or https://.`;
    throw new TerretError('invalid_config', message);
  }
  const login = loginOf(base);
  const write = bodyWriter();
  let warned = false;
  const prepare: Prepare = async ({ wire, path, headers: given, body }) => {
    const headers = { ...wires[wire].authorize(provider), ...given };
    if (login && headers.authorization && !warned) {
      warned = true;
      process.emitWarning(
        `The user and password in the base URL of ${name} are not sent, because its key or token takes the Authorization header.`,
      );
    }
    return {
      url: base.origin + rootOf(base, wires[wire]) + path.replace('/v1', '') + base.search,
      headers: { ...(login && { authorization: login }), ...headers },
      body: write(body),
    };
  };
  return { transport: { prepare }, origin: base.origin };
}
