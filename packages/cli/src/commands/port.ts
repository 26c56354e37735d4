import { once } from 'node:events';
import { openPort } from '@terret/kernel';
import { splitModel, TerretError } from '@terret/protocol';
import type { Cli } from '../environment/cli.ts';
import { howToConfigure, providersFrom } from '../environment/providers.ts';
import { catchSignals } from '../environment/signals.ts';
import { type ContractFlags, readContract } from '../input/contract.ts';
import { sessionIdOf } from '../input/turn.ts';

export async function port(
  cli: Cli,
  flags: ContractFlags & { session?: string; port?: number },
): Promise<void> {
  if ((flags.port ?? 0) > 65_535) throw new TerretError('invalid_config', '--port must be from 0 to 65535.');
  const session = sessionIdOf(flags, 'port');
  const contract = await readContract(flags);
  const providers = providersFrom(cli.env);
  if (Object.keys(providers).length === 0) {
    throw new TerretError(
      'not_authenticated',
      'The port has no provider. Set ANTHROPIC_API_KEY, OPENAI_API_KEY or AI_GATEWAY_API_KEY.',
    );
  }
  for (const model of [contract.model ?? [], contract.models ?? []].flat()) {
    const { provider } = splitModel(model);
    if (!Object.hasOwn(providers, provider))
      throw new TerretError(
        'not_authenticated',
        `The model ${model} has no provider. ${howToConfigure(provider)}`,
      );
  }
  const stopped = once(catchSignals(cli).first, 'abort');
  await using opened = await openPort({
    store: await cli.store(),
    providers,
    contract,
    session,
    port: flags.port,
  });
  cli.output.printJson({ url: opened.url, token: opened.token, session });
  await stopped;
}
