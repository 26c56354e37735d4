import { Ajv, type ErrorObject } from 'ajv';
import type { Static, TSchema } from 'typebox';
import { TerretError } from './errors.ts';

/** One way in which a value misses its schema. `path` leads to the key at fault. */
export interface Problem {
  path: string[];
  message: string;
}

let ajv: Ajv | undefined;

function explain(errors: ErrorObject[]): Problem {
  const depth = (error: ErrorObject): number =>
    error.instancePath.split('/').length + (error.keyword === 'additionalProperties' ? 1 : 0);
  // In a union, the deepest error comes from the branch that the writer meant.
  const error = errors.reduce((best, next) => (depth(next) >= depth(best) ? next : best));
  const path = error.instancePath
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  if (error.keyword === 'additionalProperties') {
    return { path: [...path, String(error.params.additionalProperty)], message: 'is not a known key' };
  }
  const allowed: unknown[] | undefined = error.params.allowedValues;
  const expected: string | undefined = allowed
    ? `one of ${allowed.join(', ')}`
    : error.parentSchema?.description;
  return { path, message: expected ? `must be ${expected}` : (error.message ?? 'is not valid') };
}

/** The most telling problem with a value, if it has one. */
export function findProblem(schema: TSchema, value: unknown): Problem | undefined {
  ajv ??= new Ajv({ strict: false, verbose: true, validateSchema: false, meta: false });
  const check = ajv.compile(schema);
  return check(value) ? undefined : explain(check.errors ?? []);
}

/** Returns the value with its type, or throws `invalid_config` naming `subject` and the key. */
export function validate<Schema extends TSchema>(
  schema: Schema,
  value: unknown,
  subject: string,
): Static<Schema> {
  const problem = findProblem(schema, value);
  if (!problem) return value as Static<Schema>;
  const key = problem.path.length > 0 ? `${subject}: ${problem.path.join('.')}` : subject;
  throw new TerretError('invalid_config', `${key} ${problem.message}`);
}
