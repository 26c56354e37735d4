// Puts ACP in front of the agent whose file is the first argument: the example adapter's.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

const agent = spawn(process.execPath, process.argv.slice(2), { stdio: ['pipe', 'pipe', 'inherit'] });
const send = (message: object) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
let prompting: unknown;

createInterface({ input: agent.stdout }).on('line', (line) => {
  const { type, message } = JSON.parse(line);
  if (type === 'done') send({ id: prompting, result: { stopReason: 'end_turn' } });
  if (type === 'failed') send({ id: prompting, error: { code: -32603, message } });
});

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (method === 'initialize') send({ id, result: { protocolVersion: 1 } });
  if (method === 'session/new') send({ id, result: { sessionId: 'only' } });
  if (method !== 'session/prompt') continue;
  prompting = id;
  const text = params.prompt.map((block) => block.text).join('\n');
  agent.stdin.write(`${JSON.stringify({ type: 'prompt', text })}\n`);
}
