import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import { describe, expect, test } from 'vitest';
import { startProvider } from './provider.ts';

const text = 'Looking at the café 🙂 and then at some more.';
const script = [{ reasoning: 'Think first.', text, calls: [{ shell: 'ls -la' }] }, { text: 'Done.' }];
const schema = { type: 'object' as const, properties: { command: { type: 'string' } } };
const user = { role: 'user' as const, content: 'Go' };

describe.each([true, false])('an official client finishes a tool loop (stream: %s)', (stream) => {
  test('Anthropic Messages', async () => {
    await using provider = await startProvider({ script });
    const client = new Anthropic({ baseURL: provider.url, apiKey: provider.apiKey, authToken: null });
    const ask = (messages: Anthropic.MessageParam[]) => {
      const body = { model: 'm', max_tokens: 100, messages, tools: [{ name: 'Bash', input_schema: schema }] };
      return stream ? client.messages.stream(body).finalMessage() : client.messages.create(body);
    };
    const first = await ask([user]);
    expect(first.content).toMatchObject([
      { thinking: 'Think first.' },
      { text },
      { name: 'Bash', input: { command: 'ls -la' } },
    ]);
    const { id } = first.content[2] as Anthropic.ToolUseBlock;
    const second = await ask([
      user,
      { role: 'assistant', content: first.content },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content: 'a.txt' }] },
    ]);
    expect(second).toMatchObject({ content: [{ text: 'Done.' }], stop_reason: 'end_turn' });
    const cost = ({ usage }: Anthropic.Message) => usage.input_tokens * 3000 + usage.output_tokens * 15_000;
    expect(provider.bill.nano).toBe(cost(first) + cost(second));
  });

  test('OpenAI Responses', async () => {
    await using provider = await startProvider({ script });
    const client = new OpenAI({ baseURL: `${provider.url}/v1`, apiKey: provider.apiKey });
    const ask = (input: unknown[]) => {
      const tools = [{ type: 'function' as const, name: 'exec_command', parameters: schema, strict: false }];
      const body = { model: 'm', input: input as OpenAI.Responses.ResponseInput, tools };
      return stream ? client.responses.stream(body).finalResponse() : client.responses.create(body);
    };
    const first = await ask([user]);
    expect(first.output).toMatchObject([
      { type: 'reasoning' },
      { content: [{ text }] },
      { arguments: '{"cmd":"ls -la"}' },
    ]);
    const { call_id } = first.output[2] as OpenAI.Responses.ResponseFunctionToolCall;
    const second = await ask([
      user,
      ...first.output,
      { type: 'function_call_output', call_id, output: 'a.txt' },
    ]);
    expect(second.output).toMatchObject([{ content: [{ text: 'Done.' }] }]);
    expect(second.usage?.input_tokens_details.cached_tokens).toBe(first.usage?.input_tokens);
  });

  test('OpenAI Chat', async () => {
    await using provider = await startProvider({ script });
    const { completions } = new OpenAI({ baseURL: `${provider.url}/v1`, apiKey: provider.apiKey }).chat;
    const ask = (messages: OpenAI.ChatCompletionMessageParam[]) => {
      const body = {
        model: 'm',
        messages,
        tools: [{ type: 'function' as const, function: { name: 'bash', parameters: schema } }],
      };
      return stream
        ? completions.stream({ ...body, stream_options: { include_usage: true } }).finalChatCompletion()
        : completions.create(body);
    };
    const { message } = (await ask([user])).choices[0] as OpenAI.ChatCompletion.Choice;
    expect(message).toMatchObject({
      content: text,
      tool_calls: [{ function: { arguments: '{"command":"ls -la"}' } }],
    });
    const tool_call_id = message.tool_calls?.[0]?.id ?? '';
    const second = await ask([user, message, { role: 'tool', tool_call_id, content: 'a.txt' }]);
    expect(second.choices).toMatchObject([{ message: { content: 'Done.' }, finish_reason: 'stop' }]);
    expect(second.usage?.completion_tokens).toBe(provider.requests[1]?.usage?.output);
    expect(provider.requests[1]).toMatchObject({
      step: 1,
      results: [{ call: tool_call_id, content: [{ text: 'a.txt' }] }],
    });
  });
});
