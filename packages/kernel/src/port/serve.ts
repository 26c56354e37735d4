import { TerretError } from '@terret/protocol';
import type { LoggedReply } from './exchange.ts';
import type { Meter, Purchase } from './meter.ts';

const uncounted = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 };

async function fromLog(
  { incoming: { wire, request }, exchange, client }: Purchase,
  logged: LoggedReply,
): Promise<string> {
  if (request.stream) client.streamWith(wire.readStream(request));
  return wire.replay(request, logged.reply, logged.usage, await exchange.release(logged));
}

async function fromProvider(purchase: Purchase, meter: Meter): Promise<string> {
  const result = await meter.buy(purchase);
  if (result.outcome !== 'complete') {
    if (result.rejection) purchase.client.pass(result.rejection);
    throw result.error;
  }
  const { request, usage = uncounted } = result.booking;
  return result.rest(await purchase.exchange.release({ request, reply: result.reply, usage }));
}

/** Takes a placed request to its end. The client gets a whole reply or an error, and `onEnd` learns which. */
export async function serve(purchase: Purchase, meter: Meter): Promise<void> {
  const { incoming, exchange, client } = purchase;
  let error: TerretError | undefined;
  try {
    const rest = await (exchange.replay ? fromLog(purchase, exchange.replay) : fromProvider(purchase, meter));
    incoming.signal.throwIfAborted();
    client.end(rest);
  } catch (cause) {
    error = TerretError.from(cause);
    client.fail(error);
  }
  exchange.onEnd?.(error);
}
