import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Driver, HarnessEvent, OpenOptions, Sandbox } from '@terret/harness-core';
import { type Effort, type Message, splitModel, textOf } from '@terret/protocol';
import { bubblewrap } from '@terret/sandbox-local';
import { type Script, type SeenRequest, startProvider } from '@terret/testkit';
import { onTestFinished, test } from 'vitest';

const found = await bubblewrap().probe();

/** A test that starts a real harness. */
export const live = test.extend<{ needsBubblewrap: undefined }>({
  needsBubblewrap: [
    async ({ skip }, use) => {
      if (found.status !== 'ready') skip(found.message);
      await use(undefined);
    },
    { auto: true },
  ],
});

export interface Rig extends Partial<Omit<OpenOptions, 'sandbox'>> {
  script: Script;
  files?: Record<string, string>;
  config?: object;
  env?: Record<string, string>;
  sandbox?: Sandbox;
}

const relayTo = (origin: string) =>
  createServer((inner, reply) => {
    const outer = request(
      origin + inner.url,
      { method: inner.method, headers: inner.headers },
      (response) => {
        reply.writeHead(response.statusCode ?? 502, response.headers);
        response.on('error', () => reply.destroy()).pipe(reply);
      },
    );
    inner.pipe(outer).on('error', () => reply.destroy());
  });

/** Opens a driver with no kernel: a plain relay to the scripted provider stands in for the port. */
export async function start(driver: Driver, rig: Rig) {
  const {
    script,
    files = {},
    config = {},
    env = {},
    sandbox: host = bubblewrap() as Sandbox,
    ...options
  } = rig;
  const root = mkdtempSync(join(tmpdir(), 'terret-adapter-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [workspace, scratch, modelSocket] = [join(root, 'work'), join(root, 'scratch'), join(root, 'port')];
  for (const folder of [workspace, scratch]) mkdirSync(folder);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(workspace, path)), { recursive: true });
    writeFileSync(join(workspace, path), content);
  }
  const provider = await startProvider({ script });
  onTestFinished(provider.close);
  const relay = relayTo(provider.url).listen(modelSocket);
  onTestFinished(() => relay.close().closeAllConnections());
  await once(relay, 'listening');

  const { signal } = new AbortController();
  const instance = driver.createInstance(driver.configSchema.parse(config));
  const sandbox = await host.open({
    config: host.configSchema.parse({}),
    sessionKey: root,
    subdirectory: '',
    dependencies: [],
    readOnly: instance.readOnlyPaths ?? [],
    modelUrl: provider.url,
    timeoutMs: 600_000,
    ...{ workspace, scratch, modelSocket, env, signal },
  });
  onTestFinished(async () => await sandbox.stop());
  const events: HarnessEvent[] = [];
  const open: OpenOptions = {
    model: splitModel(driver.defaultModel).id,
    wire: driver.capabilities.wires[0] ?? 'anthropic',
    hostToolNames: options.hostTools?.map(({ name }) => name) ?? [],
    builtinTools: true,
    subagents: false,
    mcpServers: {},
    sandboxCapabilities: host.capabilities,
    token: provider.apiKey,
    hostUrl: provider.url,
    conversation: [],
    instructions: '',
    skills: [],
    hostTools: [],
    callHostTool: async () => ({ content: [], isError: true }),
    emit: (event) => events.push(event),
    sandbox,
    signal,
    ...options,
  };
  await instance.check?.(open);
  const session = await instance.open(open);
  onTestFinished(session.close);
  return {
    ...{ session, events, workspace, sandbox, signal },
    requests: provider.requests,
    turn: (prompt = 'Go on.', effort?: Effort) => session.runTurn({ prompt, effort, signal }),
    threads: () => provider.requests.map((request) => threadOf(driver, request)),
    result: (call: string) =>
      textOf(
        events.flatMap((event) => (event.type === 'result' && event.call === call ? event.content : [])),
      ),
  };
}

export const threadOf = (driver: Driver, { headers, system, toolNames }: SeenRequest) =>
  driver.classifyRequest?.({ headers: headers as Record<string, string>, system, toolNames });

export const sent = (request?: SeenRequest): string => JSON.stringify(request?.body);

export const pixel = {
  type: 'image',
  mediaType: 'image/png',
  data: 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
} as const;

export const lookup = {
  name: 'lookup',
  description: 'Looks a key up',
  inputSchema: { type: 'object', properties: { key: { type: 'string' } }, required: ['key'] },
};

/** A history from another harness, cut after a step's results. */
export const foreignHistory: Message[] = [
  { role: 'user', parts: [{ type: 'text', text: 'FIRST-PROMPT' }] },
  { role: 'assistant', parts: [{ type: 'text', text: 'FIRST-ANSWER' }] },
  { role: 'user', parts: [{ type: 'text', text: 'SECOND-PROMPT' }] },
  {
    role: 'assistant',
    parts: [
      { type: 'call', id: 'old_1', name: 'read', input: { path: 'a' } },
      { type: 'call', id: 'old_2', name: 'apply_patch', input: 'FREE-FORM' },
    ],
  },
  {
    role: 'user',
    parts: [
      { type: 'result', call: 'old_1', content: [{ type: 'text', text: 'OLD-1' }, pixel], isError: false },
      { type: 'result', call: 'old_2', content: [{ type: 'text', text: 'OLD-2' }], isError: true },
    ],
  },
];

/** An MCP server whose one tool, `where`, answers with its HOME. */
export const mcpServer = {
  command: 'node',
  args: [
    '-e',
    `require('readline').createInterface(process.stdin).on('line', (line) => {
      const { id, method, params } = JSON.parse(line);
      const result = {
        initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } },
        'tools/list': { tools: [{ name: 'where', inputSchema: { type: 'object' } }] },
        'tools/call': { content: [{ type: 'text', text: process.env.LABEL + process.env.HOME }] },
      }[method];
      const answer = result ? { result } : { error: { code: -32601, message: 'unknown' } };
      if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
    })`,
  ],
  env: { LABEL: 'home is ' },
};
