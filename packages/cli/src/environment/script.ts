// TERRET_SCRIPT: a rehearsal, in which a file of replies stands in for every model.
import type { Providers } from '@terret/kernel';
import { findProblem, TerretError } from '@terret/protocol';
import { type ScriptedReply, startProvider } from '@terret/testkit';
import Type from 'typebox';
import { parse } from 'yaml';
import { readText } from '../input/files.ts';

const Script = Type.Array(
  Type.Object(
    { say: Type.Optional(Type.String()), run: Type.Optional(Type.String({ minLength: 1 })) },
    { additionalProperties: false, minProperties: 1 },
  ),
  { minItems: 1, maxItems: 1000 },
);

async function readScript(file: string): Promise<ScriptedReply[]> {
  const refuse = (problem: string): never => {
    const shape = 'A script is a YAML list of replies, such as: - { say: Testing., run: npm test }';
    throw new TerretError(
      'invalid_config',
      `TERRET_SCRIPT, ${file}: ${problem.replace(/[.:]$/, '')}. ${shape}`,
    );
  };
  const text = await readText(file, 1);
  let data: unknown;
  try {
    // Every value is text, so that `run: true` is the command of that name.
    data = parse(text.replace(/\r\n?/g, '\n'), { schema: 'failsafe', logLevel: 'error' });
  } catch (error) {
    refuse((error as Error).message.split('\n')[0] ?? '');
  }
  const problem = findProblem(Script, data);
  if (problem) {
    const [index, ...keys] = problem.path;
    refuse([index === undefined ? 'it' : `reply ${Number(index) + 1}`, ...keys, problem.message].join(' '));
  }
  const replies = (data as Type.Static<typeof Script>).map(({ say = '', run }) => ({
    text: say,
    calls: run ? [{ shell: run }] : [],
  }));
  return replies.at(-1)?.calls.length ? [...replies, { text: 'The script has ended.' }] : replies;
}

/** Starts the scripted provider. It is the only provider, so no request can reach a real one. */
export async function startScript(file: string): Promise<AsyncDisposable & { providers: Providers }> {
  const server = await startProvider({ script: await readScript(file) });
  // The provider keeps each request for tests to look at, and a long rehearsal has gigabytes of them.
  const forgetting = setInterval(() => server.requests.splice(0), 100).unref();
  const provider = { baseUrl: server.url, apiKey: server.apiKey };
  return {
    providers: { anthropic: provider, openai: provider },
    [Symbol.asyncDispose]() {
      clearInterval(forgetting);
      return server.close();
    },
  };
}
