import { pipeline, type Readable } from 'node:stream';
import { getCACertificates } from 'node:tls';
import { type Delivery, type JsonObject, sha256, splitModel, TerretError } from '@terret/protocol';
import type { Dispatcher } from 'undici';
import { abortable } from '../abortable.ts';
import { decoderFor } from '../decoders.ts';
import { direct, type Prepared } from './direct.ts';
import type { Provider } from './provider.ts';
import { redactorFor } from './redact.ts';
import type { Wire } from './wires/wire.ts';

const longestRenewalMs = 120_000;

/** How the log names an address that has answered. */
export const digestOrigin = ({ origin }: Upstream): string => sha256(origin).slice(0, 12);

export interface Post {
  wire: Wire;
  /** The default is the wire's own route. */
  path?: string | undefined;
  /** With its provider's prefix. It decides which model is asked, whatever the body names. */
  model: string;
  /** The client's. Only those that the wire lists go on. */
  headers: Record<string, string | undefined>;
  body: JsonObject;
  /** How long the provider may say nothing. */
  silenceMs: number;
  signal: AbortSignal;
  /** Called before the first byte of the body leaves. Until then nothing can be billed. */
  onSend?(): void;
}

export interface Answer extends Pick<Delivery, 'explain'> {
  status: number;
  headers: Record<string, string>;
  /** Decompressed, and if it is a success, in the wire's own framing. */
  body: AsyncIterable<Uint8Array>;
}

/** The way to one provider, and the only holder of its key. It follows no redirect and retries nothing. */
export interface Upstream {
  /** The provider's address, or its name if a transport chooses the address. */
  readonly origin: string;
  post(post: Post): Promise<Answer>;
  /** Removes the credentials and the extra headers' values, which an error may quote. */
  redact(text: string): string;
  close(): Promise<void>;
}

async function dispatcherFor({ proxy, noProxy = '', ca }: Provider): Promise<Dispatcher> {
  // Loaded on demand, so that commands which send nothing start sooner.
  const { Agent, EnvHttpProxyAgent } = await import('undici');
  const tls = ca ? { ca: [...getCACertificates(), ca] } : {};
  const options = { connect: tls, allowH2: false };
  if (!proxy) return new Agent(options);
  // With all three given, it reads nothing from the environment.
  return new EnvHttpProxyAgent({ ...options, proxyTls: tls, httpProxy: proxy, httpsProxy: proxy, noProxy });
}

function answerOf({ statusCode: status, ...response }: Dispatcher.ResponseData, delivery: Prepared): Answer {
  const headers = Object.fromEntries(
    Object.entries(response.headers).map(([key, value]) => [key, String(value)]),
  );
  // No compression is asked for, but some proxies use it regardless.
  const decoder = decoderFor(headers['content-encoding']);
  // Whoever reads the last stream gets the error of either.
  const bytes: Readable = decoder ? pipeline(response.body, decoder, () => {}) : response.body;
  const body = (status < 300 && delivery.unframe?.(bytes, headers)) || bytes;
  return { status, headers, body, explain: (failed) => delivery.explain?.(failed) };
}

export async function connectUpstream(name: string, provider: Provider): Promise<Upstream> {
  if (provider.transport && provider.transport.version !== 1)
    throw new TerretError('version_unsupported', `The transport of ${name} must be of version 1.`);
  const { transport, origin } = provider.transport
    ? { transport: provider.transport, origin: name }
    : direct(name, provider);
  const extra = Object.entries(provider.headers ?? {}).map(([key, value]) => [key.toLowerCase(), value]);
  const modelIds = new Map(Object.entries(provider.modelIds ?? {}));
  const redact = redactorFor(provider);

  async function prepare({
    wire,
    path = wire.path,
    body,
    silenceMs,
    signal,
    ...post
  }: Post): Promise<Prepared> {
    const { id: model } = splitModel(post.model);
    const forwarded = wire.forwardedHeaders.flatMap((key) =>
      post.headers[key] ? [[key, post.headers[key]]] : [],
    );
    // The wire's defaults give way to the client's choices, and those to the provider's.
    const headers = {
      ...wire.authorize({}),
      ...Object.fromEntries([...forwarded, ...extra]),
      'content-type': 'application/json',
    };
    const request = {
      wire: wire.name,
      path,
      model,
      headers,
      body: { ...body, model: modelIds.get(model) ?? model },
    };
    const late = Promise.withResolvers<never>();
    const limitMs = Math.min(silenceMs, longestRenewalMs);
    using _timer = setTimeout(() => {
      const message = `Getting credentials for ${name} took over ${limitMs / 1000} s. Try again.`;
      late.reject(new TerretError('timeout', message));
    }, limitMs);
    try {
      return await abortable(Promise.race([transport.prepare(request), late.promise]), signal);
    } catch (cause) {
      // The cause is left behind, since it can hold a credential.
      const { code, message } = TerretError.from(cause);
      throw new TerretError(code, redact(message));
    }
  }

  const dispatcher = await dispatcherFor(provider);
  return {
    origin,
    async post(post) {
      const delivery = await prepare(post);
      const url = new URL(delivery.url);
      const body = typeof delivery.body === 'string' ? Buffer.from(delivery.body) : delivery.body;
      function* announce(): Generator<Uint8Array> {
        post.onSend?.();
        yield body;
      }
      const response = await dispatcher.request({
        origin: url.origin,
        path: url.pathname + url.search,
        method: 'POST',
        headers: { ...delivery.headers, 'content-length': String(body.length) },
        // undici takes any iterable, and first pulls from it once it is connected. Its types omit that.
        body: announce() as unknown as Buffer,
        headersTimeout: post.silenceMs,
        bodyTimeout: post.silenceMs,
        signal: post.signal,
      });
      return answerOf(response, delivery);
    },
    redact,
    close: () => dispatcher.destroy(),
  };
}
