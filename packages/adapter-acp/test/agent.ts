// An ACP agent with no model. It reports how it was started as a call's result, or does as it is told.
import { readFileSync } from 'node:fs';
import { Readable, Writable } from 'node:stream';
import * as acp from '@agentclientprotocol/sdk';

const [settings, version = '1'] = process.argv.slice(2);
const options = [
  { optionId: 'no', name: 'No', kind: 'reject_once' },
  { optionId: 'yes', name: 'Yes', kind: 'allow_once' },
];

acp
  .agent({ name: 'fake' })
  .onRequest('initialize', () => ({ protocolVersion: Number(version) }))
  .onRequest('session/new', () => ({ sessionId: 's' }))
  .onRequest('session/prompt', async ({ params: { sessionId, prompt }, client }) => {
    const said = prompt.map((block) => block.text);
    if (said.includes('crash')) process.stderr.write('Out of memory', () => process.exit(3));
    if (said.includes('crash') || said.includes('hang')) await new Promise(() => {});
    if (said.includes('refuse')) throw new acp.RequestError(-32603, 'No money left');
    const toolCall = { toolCallId: 'c1' };
    const { outcome } = await client.request('session/request_permission', { sessionId, toolCall, options });
    const text = JSON.stringify({
      said,
      outcome,
      key: process.env.KEY,
      file: readFileSync(settings, 'utf8'),
    });
    const content = [{ type: 'content', content: { type: 'text', text } }];
    for (const update of [
      { sessionUpdate: 'tool_call', title: 'Report', content },
      { sessionUpdate: 'tool_call_update', status: 'completed' },
    ]) {
      await client.notify('session/update', { sessionId, update: { ...toolCall, ...update } });
    }
    return { stopReason: 'end_turn' };
  })
  .connect(acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
