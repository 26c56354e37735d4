import { type Choice, TerretError } from '@terret/protocol';
import type { ZodType } from 'zod';
import type { Driver } from './driver.ts';
import type { Sandbox } from './sandbox.ts';

/** Finds the driver or sandbox that a contract names, and decodes its options once. */
export interface Registry {
  driver(choice: Choice): { driver: Driver; config: unknown };
  sandbox(choice: Choice): { sandbox: Sandbox; config: unknown };
}

function index<T>(noun: string, entries: Array<[string, T]>): (kind: string) => T {
  const byKind = new Map<string, T>();
  for (const [kind, value] of entries) {
    if (byKind.has(kind))
      throw new TerretError('invalid_config', `The ${noun} "${kind}" is registered twice.`);
    byKind.set(kind, value);
  }
  return (kind) => {
    const value = byKind.get(kind);
    if (value) return value;
    const known = [...byKind.keys()].join(', ') || 'none';
    throw new TerretError('invalid_config', `Unknown ${noun} ${JSON.stringify(kind)}. Known: ${known}.`);
  };
}

function decode(noun: string, schema: ZodType, { kind, ...options }: Choice): unknown {
  const parsed = schema.safeParse(options);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map((issue) => [...issue.path, issue.message].join(': '));
  throw new TerretError('invalid_config', `Bad options for the ${noun} "${kind}": ${problems.join('; ')}`);
}

export function createRegistry(options: {
  drivers: readonly Driver[];
  sandboxes: readonly Sandbox[];
}): Registry {
  const findDriver = index(
    'harness',
    options.drivers.map((driver): [string, Driver] => [driver.kind, driver]),
  );
  const findSandbox = index(
    'sandbox',
    options.sandboxes.map((sandbox): [string, Sandbox] => [sandbox.providerId, sandbox]),
  );
  return {
    driver(choice) {
      const driver = findDriver(choice.kind);
      const config = decode('harness', driver.configSchema, choice);
      return { driver: driver.configured ? { ...driver, ...driver.configured(config) } : driver, config };
    },
    sandbox(choice) {
      const sandbox = findSandbox(choice.kind);
      return { sandbox, config: decode('sandbox', sandbox.configSchema, choice) };
    },
  };
}
