// Stands in for `typebox` inside `@ai-sdk/harness-pi`, which loads all of it, in a third of a second,
// to write seven small schemas. Pi takes plain JSON Schema as well.

const optional = new WeakSet<object>();

const primitive =
  (type: string) =>
  (options?: object): object => ({ type, ...options });

export const Type = {
  String: primitive('string'),
  Number: primitive('number'),
  Boolean: primitive('boolean'),
  Unsafe: (schema: object): object => schema,
  Optional(schema: object): object {
    optional.add(schema);
    return schema;
  },
  Object(properties: Record<string, object>): object {
    const required = Object.entries(properties).flatMap(([key, schema]) =>
      optional.has(schema) ? [] : [key],
    );
    return { type: 'object', ...(required.length > 0 && { required }), properties };
  },
};
