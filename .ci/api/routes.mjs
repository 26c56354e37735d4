// Every HTTP route, from the OpenAPI document that the built server gives.
const built = (name) => import(`../../packages/${name}/dist/index.js`);

/** A schema in one line. The protocol's report has the named ones. */
function shape(schema) {
  if (schema.$ref) return schema.$ref.split('/').at(-1);
  if (schema.anyOf) return schema.anyOf.map(shape).join(' | ');
  if (schema.enum || 'const' in schema)
    return (schema.enum ?? [schema.const]).map((value) => JSON.stringify(value)).join(' | ');
  if (schema.items) return `Array<${shape(schema.items)}>`;
  if (!schema.properties) return schema.type ?? 'unknown';
  const members = Object.entries(schema.properties).map(
    ([key, value]) => `${key}${schema.required?.includes(key) ? '' : '?'}: ${shape(value)}`,
  );
  return `{ ${members.join(', ')} }`;
}

const media = ({ content = {} }) =>
  Object.entries(content).map(([type, { schema }]) => `${type} ${shape(schema)}`);

function describe(path, method, { security, parameters = [], requestBody, responses }) {
  return [
    `${method.toUpperCase()} ${path}`,
    ...security.map(({ token }) => `scope ${token}`),
    ...parameters.map((parameter) => `${parameter.in} ${parameter.name}: ${shape(parameter.schema)}`),
    ...(requestBody ? [`body ${media(requestBody)}`] : []),
    ...Object.entries(responses).map(([status, response]) => `${status} ${media(response)}`),
  ].join('\n  ');
}

export async function describeRoutes() {
  const [{ memoryStore }, { createRunner }, { processSandbox }, { startServer }, { mockDriver }] =
    await Promise.all(['kernel', 'runner', 'sandbox-local', 'server', 'testkit'].map(built));
  const token = crypto.randomUUID();
  await using store = memoryStore();
  await using runner = createRunner({
    drivers: [mockDriver()],
    sandboxes: [processSandbox()],
    store,
    providers: {},
  });
  await using server = await startServer({
    runner,
    tokens: [{ name: 'report', token }],
    contract: { harness: 'mock', sandbox: 'process' },
    worker: false,
  });
  const response = await fetch(`${server.url}/v1/openapi.json`, {
    headers: { authorization: `Bearer ${token}` },
  });
  const { paths } = await response.json();
  return Object.keys(paths)
    .sort()
    .flatMap((path) =>
      Object.entries(paths[path]).map(([method, operation]) => describe(path, method, operation)),
    )
    .join('\n\n');
}
