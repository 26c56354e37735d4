import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Price, TerretError } from '@terret/protocol';
import { type Bill, charge, defaultPrice, emptyBill } from './bill.ts';
import { readBody } from './read-body.ts';
import { scriptedInput, shapeReply } from './reply.ts';
import { pickReply, Refusal, type Script, type SeenRequest } from './script.ts';
import { createSeals, type Seals } from './seals.ts';
import { sendJson, sendReply } from './send.ts';
import { countBlocks, meterInput } from './tokens.ts';
import { anthropic } from './wires/anthropic.ts';
import { chat } from './wires/chat.ts';
import { responses } from './wires/responses.ts';
import type { Prompt, Wire } from './wires/wire.ts';

export interface ProviderOptions {
  script: Script;
  /** The default is $3 in and $15 out. Cache rates default to 0.1, 1.25 and 2 times the input's. */
  price?: Price | ((model: string) => Price);
  /** `false` takes requests with any key or none, as a local model does. */
  requireKey?: boolean;
  /** The most input tokens that a request may have. The default is 1,000,000. */
  contextWindow?: number;
}

export interface ScriptedProvider extends AsyncDisposable {
  /** A bare loopback origin. */
  readonly url: string;
  /** Made up. It is taken as `x-api-key` or as a bearer. */
  readonly apiKey: string;
  /** Every request to one of the three routes, refused or not, from the moment it has been read. */
  readonly requests: SeenRequest[];
  /** A request is on it before the first byte of its response, whether or not the client stays. */
  readonly bill: Bill;
  /** Drops open connections too. Idempotent. */
  close(): Promise<void>;
}

interface Route {
  wire: Wire;
  seals: Seals;
  cache: Set<string>;
}

const route = (wire: Wire): Route => ({ wire, seals: createSeals(wire.name), cache: new Set() });
const uniqueId = (): string => randomBytes(12).toString('hex');

const viewOf = ({ model, system, tools, messages }: Prompt): Partial<SeenRequest> => ({
  model,
  system,
  toolNames: tools.map((tool) => tool.name),
  messages,
  results: messages.flatMap((message) =>
    message.role === 'user' ? message.parts.filter((part) => part.type === 'result') : [],
  ),
  step: messages.filter((message) => message.role === 'assistant').length,
});

/** Starts a model provider on the loopback that answers from a script, and keeps its own bill. */
export async function startProvider(options: ProviderOptions): Promise<ScriptedProvider> {
  const { script, price = defaultPrice, requireKey = true, contextWindow = 1_000_000 } = options;
  const apiKey = `scripted-key-${uniqueId()}`;
  const requests: SeenRequest[] = [];
  const bill = emptyBill();
  const routes = new Map([
    ['POST /v1/messages', route(anthropic)],
    ['POST /v1/responses', route(responses)],
    ['POST /v1/chat/completions', route(chat)],
  ]);

  async function answer(
    { wire, seals, cache }: Route,
    seen: SeenRequest,
    response: ServerResponse,
  ): Promise<void> {
    if (
      requireKey &&
      seen.headers['x-api-key'] !== apiKey &&
      seen.headers.authorization !== `Bearer ${apiKey}`
    ) {
      throw new Refusal('The API key is missing or invalid.', 401);
    }
    const prompt = wire.read(seen.body, seals);
    Object.assign(seen, viewOf(prompt));
    const size = countBlocks(prompt.blocks);
    if (size > contextWindow) throw wire.overflow(size, contextWindow);

    const scripted = await pickReply(script, seen);
    const { error } = scripted;
    if (error) return sendJson(response, error.status, wire.error(error), error.headers);

    const { model } = prompt;
    const { reply, output } = shapeReply(scripted, prompt, () => wire.callIdPrefix + uniqueId());
    const metered = meterInput(cache, wire.caching, model, prompt.blocks);
    const tokens = { ...(scriptedInput(scripted) ?? metered), output };
    const { cacheWrite1h: _, ...usage } = tokens;
    const costNano = charge(bill, tokens, typeof price === 'function' ? price(model) : price);
    Object.assign(seen, { reply, usage, costNano });
    const rendered = wire.render({ ...reply, id: uniqueId(), model, tokens, seals, request: seen.body });
    await sendReply(response, rendered, prompt.stream, scripted);
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const target = `${request.method} ${request.url?.split('?')[0]}`;
    const found = routes.get(target);
    if (!found)
      return sendJson(response, 404, anthropic.error({ status: 404, message: `No route ${target}.` }));
    const { wire } = found;
    response.setHeader(wire.requestIdHeader, `req_${uniqueId()}`);
    const unread = { body: {}, model: '', system: '', toolNames: [], messages: [], results: [], step: 0 };
    const seen: SeenRequest = { wire: wire.name, headers: request.headers, ...unread, costNano: 0 };
    try {
      seen.body = await readBody(request).finally(() => request.complete && requests.push(seen));
      await answer(found, seen, response);
    } catch (error) {
      if (response.headersSent) return void response.destroy();
      // A 400 is not retried for minutes, so a mistake in a script fails its test at once.
      const { status, message, code } =
        error instanceof Refusal
          ? error
          : new Refusal(`The script failed: ${TerretError.from(error).message}`);
      seen.refused = message;
      sendJson(response, status, wire.error({ status, message, type: code }));
    }
  }

  // With no idle timeout, a slow test never reuses a connection just as the server closes it.
  const server = createServer({ keepAliveTimeout: 0 }, serve).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const closed = once(server, 'close');
  const close = async (): Promise<void> => {
    server.close().closeAllConnections();
    await closed;
  };
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, apiKey, requests, bill, close, [Symbol.asyncDispose]: close };
}
