// A tiny coding agent that knows nothing of Terret. It talks to any Chat Completions server, takes
// commands on stdin and reports on stdout, one JSON object to a line.
import { execFile } from 'node:child_process';
import { createInterface } from 'node:readline';

/** What it is told. It answers each `prompt` with any number of results, and then `done` or `failed`. */
export type Command = { type: 'instruct'; text: string } | { type: 'prompt'; text: string };
export type Report =
  | { type: 'result'; id: string; output: string; ok: boolean }
  | { type: 'failed'; message: string }
  | { type: 'done' };

interface ToolCall {
  id: string;
  function: { name: string; arguments: string };
}
type Completion = { choices: [{ message: { tool_calls?: ToolCall[] } }] };

const { AGENT_URL, AGENT_KEY, AGENT_MODEL } = process.env;
const parameters = { type: 'object', properties: { command: { type: 'string' } }, required: ['command'] };
const tools = [{ type: 'function', function: { name: 'bash', description: 'Runs a command.', parameters } }];
const messages: object[] = [];
const report = (what: Report): void => console.log(JSON.stringify(what));

async function askModel(): Promise<ToolCall[]> {
  const response = await fetch(`${AGENT_URL}/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${AGENT_KEY}`, 'content-type': 'application/json' },
    body: JSON.stringify({ model: AGENT_MODEL, messages, tools }),
  });
  if (!response.ok) throw new Error(await response.text());
  const [{ message }] = ((await response.json()) as Completion).choices;
  messages.push(message);
  return message.tool_calls ?? [];
}

function run({ function: { name, arguments: input } }: ToolCall): Promise<{ output: string; ok: boolean }> {
  return new Promise<{ output: string; ok: boolean }>((resolve) => {
    if (name !== 'bash') throw new Error(`There is no tool named ${name}.`);
    execFile('bash', ['-c', JSON.parse(input).command], (error, stdout, stderr) => {
      resolve({ output: `${stdout}${stderr}[exit ${error?.code ?? 0}]`, ok: !error });
    }).stdin?.end();
  }).catch((error: Error) => ({ output: error.message, ok: false }));
}

async function work(): Promise<void> {
  for (let calls = await askModel(); calls.length > 0; calls = await askModel()) {
    for (const call of calls) {
      const result = await run(call);
      messages.push({ role: 'tool', tool_call_id: call.id, content: result.output });
      report({ type: 'result', id: call.id, ...result });
    }
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const { type, text }: Command = JSON.parse(line);
  messages.push({ role: type === 'instruct' ? 'system' : 'user', content: text });
  if (type === 'instruct') continue;
  await work().then(
    () => report({ type: 'done' }),
    (error: Error) => report({ type: 'failed', message: error.message }),
  );
}
