import { TerretError } from '@terret/protocol';
import type { LoggedReply } from './exchange.ts';
import type { Meter, Purchase } from './meter.ts';

const uncounted = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 };

async function answerFromLog(
  { incoming: { wire, request }, exchange, client }: Purchase,
  logged: LoggedReply,
) {
  if (request.stream) client.streamWith(wire.readStream(request));
  const withheld = await exchange.release(logged);
  client.end(wire.replay(request, logged.reply, logged.usage, withheld));
}

async function answerFromProvider(purchase: Purchase, meter: Meter): Promise<void> {
  const result = await meter.buy(purchase);
  if (result.outcome !== 'complete') {
    if (result.rejection) purchase.client.pass(result.rejection);
    throw result.error;
  }
  const { request, usage = uncounted } = result.booking;
  const withheld = await purchase.exchange.release({ request, reply: result.reply, usage });
  purchase.client.end(result.rest(withheld));
}

/** Takes a placed request to its end. The client gets a whole reply or an error, and `onEnd` learns which. */
export async function serve(purchase: Purchase, meter: Meter): Promise<void> {
  const { incoming, exchange, client } = purchase;
  let error: TerretError | undefined;
  try {
    await (exchange.replay ? answerFromLog(purchase, exchange.replay) : answerFromProvider(purchase, meter));
    incoming.signal.throwIfAborted();
  } catch (cause) {
    error = TerretError.from(cause);
    client.fail(error);
  }
  exchange.onEnd?.(error);
}
