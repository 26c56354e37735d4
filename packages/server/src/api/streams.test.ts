import { DefaultChatTransport, readUIMessageStream } from 'ai';
import { expect, test } from 'vitest';
import { done, rig, sh } from '../../test/rig.ts';
import { follow } from '../stream/follow.ts';
import { localDispatch } from '../work/dispatch.ts';

test('every record is an event under its number, live text has no id, and Last-Event-ID continues', async () => {
  const [connected, heard] = [Promise.withResolvers(), Promise.withResolvers()];
  const { client, http, store } = await rig(() =>
    connected.promise.then(() => ({ text: 'Thinking aloud.', waitFor: heard.promise })),
  );
  await client.start('s', { prompt: 'go' });
  let raw = '';
  for await (const chunk of (await http('/v1/sessions/s/events')).body.pipeThrough(new TextDecoderStream())) {
    raw += chunk;
    if (raw.includes('id: 1\n')) connected.resolve(undefined);
    if (raw.includes('"kind":"text"')) heard.resolve(undefined);
  }
  const parse = (text: string) =>
    [...text.matchAll(/^data: (.*)(?:\nid: (\d+))?$/gm)].map(([, data, id]) => ({
      id,
      event: JSON.parse(data),
    }));
  const events = parse(raw);
  const log = (await store.read('s')).map((event) => ({ id: String(event.seq), event }));
  expect(events.filter(({ id }) => id)).toEqual(log);
  expect(events.flatMap(({ id, event }) => (id ? [] : event.text)).join('')).toBe('Thinking aloud.');
  for (const after of [3, log.length]) {
    const rest = await http('/v1/sessions/s/events', { headers: { 'last-event-id': String(after) } });
    expect(parse(await rest.text())).toEqual(log.slice(after));
  }
});

test("the client's events wait through an approval, and outlast a server's restart", async () => {
  const { client, server, serve, store } = await rig([sh('true'), done], { contract: { approve: 'none' } });
  await client.start('s', { prompt: 'go' });
  const seen = [];
  for await (const event of client.events('s')) {
    if (event.kind !== 'text') seen.push(event);
    if (event.kind !== 'stop' || event.data.status !== 'awaiting_approval') continue;
    await server.close();
    const { client: next } = await serve({ port: Number(new URL(server.url).port) });
    await next.approve((await next.approvals())[0].id);
  }
  expect(seen).toEqual(await store.read('s'));
  expect(seen.at(-1).data.status).toBe('completed');
});

test('a reader that falls behind is kept a bounded start of the live text, and every record', async () => {
  const { client, store } = await rig([done]);
  await client.start('s', { prompt: 'go' });
  await client.wait('s');
  const dispatch = localDispatch();
  let [text, records] = ['', 0];
  for await (const event of follow(store, dispatch, 's', {
    after: 0,
    signal: new AbortController().signal,
    until: () => true,
  })) {
    if (event.kind === 'text') text += event.text;
    else records++;
    if (event.kind !== 'request') continue;
    for (let offset = 0; offset < 10_000_000; offset += 1000)
      dispatch.publish({ session: 's', request: event.seq, offset, text: 'x'.repeat(1000) });
    dispatch.publish({ session: 's', request: event.seq, offset: 10_000_000, text: 'after a gap' });
  }
  expect(text).toBe('x'.repeat(65_000));
  expect(records).toBe((await store.read('s')).length);
});

test("the AI SDK's own transport and reader make each turn a message", async () => {
  const script = [{ text: 'Looking.', ...sh('echo hello', 'exit 3', 'git push', 'touch asked') }, done];
  const rules = [
    { deny: 'shell', match: 'git push*' },
    { ask: 'shell', match: 'touch *' },
  ];
  const { client, server } = await rig(script, { contract: { rules } });
  const transport = new DefaultChatTransport({
    api: `${server.url}/v1/sessions`,
    headers: { authorization: 'Bearer reader' },
  });
  async function read() {
    const stream = await transport.reconnectToStream({ chatId: 's' });
    const { parts, ...message } = (
      await Array.fromAsync(readUIMessageStream({ stream, terminateOnError: true }))
    ).at(-1);
    return { ...message, parts: parts.filter(({ type }) => type !== 'step-start') };
  }

  await client.start('s', { prompt: 'go' });
  const parked = await read();
  expect(parked.metadata.status).toBe('awaiting_approval');
  expect(parked.parts.at(-1)).toMatchObject({
    state: 'approval-requested',
    input: { command: 'touch asked' },
  });
  await client.approve(parked.parts.at(-1).approval.id);
  expect(await read()).toMatchObject({
    id: 's:1',
    metadata: { status: 'completed', spentUsd: (await client.wait('s')).spentUsd },
    parts: [
      { type: 'text', text: 'Looking.', state: 'done' },
      { type: 'dynamic-tool', state: 'output-available', output: expect.stringContaining('hello') },
      { state: 'output-error' },
      { state: 'output-denied' },
      { state: 'output-available' },
      { type: 'text', text: 'Done.' },
    ],
  });
  await client.send('s', { prompt: 'more' });
  expect(await read()).toMatchObject({ id: 's:2', parts: [{ text: 'Done.' }] });
});
