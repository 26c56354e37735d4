import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from '@opentelemetry/sdk-trace-base';
import { expect, test } from 'vitest';
import { done, rig, sh } from '../test/rig.ts';
import { traceSession } from './tracing.ts';

function recorder() {
  const exporter = new InMemorySpanExporter();
  const tracer = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).getTracer(
    'test',
  );
  return { tracer, spans: () => exporter.getFinishedSpans() };
}

function replay(log) {
  const { tracer, spans } = recorder();
  {
    using trace = traceSession('s', { tracer });
    for (const record of log) trace.observe(record);
  }
  return spans();
}

test("a worker's spans follow the GenAI conventions, and the stored log gives the same", async () => {
  const { tracer, spans } = recorder();
  const usage = { input: 10, cacheRead: 200, cacheWrite: 30, output: 4 };
  const { client, store } = await rig([{ ...sh('echo private; exit 1'), usage }, done], {
    worker: { tracer },
  });
  await client.start('s', { prompt: 'private' });
  await client.wait('s');
  await expect.poll(() => spans().length).toBe(4);

  const [chat, tool, , agent] = spans();
  expect([chat.name, agent.name]).toEqual(['chat claude-sonnet-4-6', 'invoke_agent mock']);
  expect(chat.attributes).toMatchObject({
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': 'anthropic',
    'gen_ai.conversation.id': 's',
    'gen_ai.usage.input_tokens': 240,
    'gen_ai.usage.cache_read.input_tokens': 200,
    'gen_ai.usage.output_tokens': 4,
  });
  expect(tool.name).toBe(`execute_tool ${tool.attributes['gen_ai.tool.name']}`);
  expect(tool.attributes['error.type']).toBe('tool_error');
  for (const span of [chat, tool]) expect(span.parentSpanContext.spanId).toBe(agent.spanContext().spanId);
  const plain = (all) =>
    all.map(({ name, attributes, startTime, endTime }) => ({ name, attributes, startTime, endTime }));
  expect(JSON.stringify(plain(spans()))).not.toContain('private');

  const log = await store.read('s');
  expect(plain(replay(log))).toEqual(plain(spans()));
  const cut = log.slice(0, log.findIndex(({ kind }) => kind === 'release') + 1);
  expect(replay(cut).map(({ attributes }) => attributes['error.type'])).toEqual([
    undefined,
    'interrupted',
    'interrupted',
  ]);
});
