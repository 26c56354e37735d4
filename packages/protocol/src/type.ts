// TypeBox's builders come with its whole type engine: 700 modules, which every process would load
// before its first line. These make the same JSON under TypeBox's own types, and load nothing.
import type * as TypeBox from 'typebox';

/** As in TypeBox, the mark is hidden from JSON, so schemas from either can be combined. */
const optional = '~optional';

const typed =
  (type: string) =>
  (options?: object): object => ({ type, ...options });

const builders = {
  Boolean: typed('boolean'),
  Integer: typed('integer'),
  Null: typed('null'),
  Number: typed('number'),
  String: typed('string'),
  Unknown: (options?: object): object => ({ ...options }),
  Unsafe: (schema: object): object => schema,
  Array: (items: object, options?: object): object => ({ type: 'array', items, ...options }),
  Enum: (values: unknown[], options?: object): object => ({ enum: values, ...options }),
  Literal: (value: unknown, options?: object): object => ({ type: typeof value, const: value, ...options }),
  Union: (anyOf: object[], options?: object): object => ({ anyOf, ...options }),
  Optional: (schema: object): object => Object.defineProperty({ ...schema }, optional, { value: true }),
  /** Any text is a key. Narrow it with the option `propertyNames`. */
  Record: (_key: object, value: object, options?: object): object => ({
    type: 'object',
    patternProperties: { '^.*$': value },
    ...options,
  }),
  Object(properties: Record<string, object>, options?: object): object {
    const required = Object.entries(properties).flatMap(([key, schema]) => (optional in schema ? [] : key));
    return { type: 'object', ...(required.length > 0 && { required }), properties, ...options };
  },
};

export const Type = builders as unknown as Pick<typeof TypeBox, keyof typeof builders>;
