import type { Driver, OpenOptions } from '@terret/harness-core';
import type { HarnessBinding } from './binding.ts';
import { openHarnessSession } from './session.ts';

/** Everything that a driver declares, with `bind` in place of `createInstance`. */
export interface AiSdkDriverOptions<Config> extends Omit<Driver<Config>, 'createInstance'> {
  /** Makes the harness for one session, pointed at the model port with `options.token`. */
  bind(options: OpenOptions, config: Config): HarnessBinding | Promise<HarnessBinding>;
}

/** An AI SDK harness as a driver. A driver with state of its own calls `openHarnessSession` instead. */
export function aiSdkDriver<Config>({ bind, ...driver }: AiSdkDriverOptions<Config>): Driver<Config> {
  return {
    ...driver,
    createInstance: (config) => ({
      open: async (options) => openHarnessSession(options, await bind(options, config)),
    }),
  };
}
