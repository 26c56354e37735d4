import { validateHeaderName, validateHeaderValue } from 'node:http';
import type { Provider, Providers } from '@terret/kernel';
import { TerretError } from '@terret/protocol';
import type { Environment } from './cli.ts';

/** Each provider's variables start with its prefix. */
const prefixes = new Map([
  ['anthropic', 'ANTHROPIC'],
  ['openai', 'OPENAI'],
  ['gateway', 'AI_GATEWAY'],
]);
const gatewayUrl = 'https://ai-gateway.vercel.sh';

export const providerNames = [...prefixes.keys()];

/** No message quotes a value, since any of them may be a credential. */
const refuse = (variable: string, problem: string): TerretError =>
  new TerretError('invalid_config', `${variable} ${problem}.`);

function readHeaders(variable: string, text: string): Record<string, string> {
  const lines = text.split('\n').filter((line) => line.trim());
  return Object.fromEntries(
    lines.map((line) => {
      const [, name = '', value = ''] = /^(.*?):(.*)$/.exec(line.trim()) ?? [];
      try {
        validateHeaderName(name);
        validateHeaderValue(name, value);
      } catch {
        throw refuse(variable, 'must have one "Name: value" header on each line');
      }
      return [name, value.trim()];
    }),
  );
}

function readUrl(env: Environment, variable: string): string | undefined {
  const url = env[variable]?.trim() || undefined;
  if (url === undefined || /^https?:$/.test(URL.parse(url)?.protocol ?? '')) return url;
  throw refuse(variable, 'must be a URL that starts with http:// or https://');
}

function readKey(env: Environment, variable: string): string | undefined {
  const key = env[variable]?.trim() || undefined;
  if (key === undefined || /^[ -~]+$/.test(key)) return key;
  throw refuse(variable, 'holds a line break or a character that is not ASCII. Copy the key again');
}

function readProvider(env: Environment, name: string, prefix: string): Provider | undefined {
  const apiKey = readKey(env, `${prefix}_API_KEY`);
  const authToken = readKey(env, `${prefix}_AUTH_TOKEN`);
  const given = readUrl(env, `${prefix}_BASE_URL`);
  if (!apiKey && !authToken && !given) return undefined;
  const baseUrl = given ?? (name === 'gateway' ? gatewayUrl : undefined);
  const proxy = /^http:/i.test(baseUrl ?? '')
    ? undefined
    : (readUrl(env, 'https_proxy') ?? readUrl(env, 'HTTPS_PROXY'));
  const headers = `${prefix}_CUSTOM_HEADERS`;
  return {
    ...(apiKey && { apiKey }),
    ...(authToken && { authToken }),
    ...(baseUrl && { baseUrl }),
    ...(proxy && { proxy, noProxy: env.no_proxy || env.NO_PROXY || '' }),
    headers: readHeaders(headers, env[headers] ?? ''),
  };
}

/** The gateway also serves each provider that has no variables of its own. Node itself reads NODE_EXTRA_CA_CERTS. */
export function providersFrom(env: Environment): Providers {
  const own = new Map([...prefixes].map(([name, prefix]) => [name, readProvider(env, name, prefix)]));
  return Object.fromEntries(
    [...own].flatMap(([name, provider = own.get('gateway')]) => (provider ? [[name, provider]] : [])),
  );
}

export function howToConfigure(provider: string): string {
  const prefix = prefixes.get(provider);
  return prefix
    ? `Set ${prefix}_API_KEY, or ${prefix}_BASE_URL for a local model.`
    : `Use one of ${providerNames.join(', ')}. For a local model, set OPENAI_BASE_URL and write openai/<model>.`;
}

/** The library knows which provider is missing, and only the CLI knows its variable. */
export function nameMissingKey(error: TerretError): TerretError {
  const { provider } = Object(error.cause);
  if (error.code !== 'not_authenticated' || typeof provider !== 'string') return error;
  return new TerretError(error.code, `${error.message} ${howToConfigure(provider)}`);
}
