import { type Message, textOf } from '@terret/protocol';
import type { SeenRequest } from '@terret/testkit';
import type { Evidence } from './evidence.ts';
import { isHostTool, nameOf, prompts, proofOf, stepOf, steps } from './job.ts';
import { stepKnown } from './model.ts';

/** Each judge returns a sentence for each fault that it finds. */
type Judge = (evidence: Evidence) => string[];

const mainRequests = ({ purchases }: Evidence): SeenRequest[] =>
  purchases.filter(({ summary }) => !summary).map(({ request }) => request);

const wordsOf = (messages: Message[]): string => messages.map(({ parts }) => textOf(parts)).join('\n');

/** Every wording of a result that the model was given, once each. */
function told(evidence: Evidence): Array<{ call: string; text: string }> {
  const results = mainRequests(evidence).flatMap(({ results }) => results);
  const all = results.map(({ call, content }) => ({ call, text: textOf(content) }));
  return [...new Map(all.map((result) => [JSON.stringify(result), result])).values()];
}

const isRecorded = ({ records }: Evidence, { reply }: SeenRequest): boolean =>
  records.some((record) => record.kind === 'response' && reply && record.data.reply?.text === reply.text);

const repeated: Judge = ({ effects }) =>
  effects.flatMap(({ call, answered }, index) => {
    const name = nameOf(call);
    if (name === 'denied' || (name === 'approved' && !answered)) return [`${call} ran without approval.`];
    const before = effects.slice(0, index).filter((other) => nameOf(other.call) === name);
    const replayed = name === 'safe' && before.every((other) => other.call === call);
    return before.length > 0 && !replayed ? [`${call} ran again.`] : [];
  });

const boughtAgain: Judge = (evidence) => {
  const bought = mainRequests(evidence).filter(({ reply }) => reply);
  return bought.flatMap((request, index) => {
    const step = stepKnown(request);
    const earlier = bought.slice(0, index).filter((other) => stepKnown(other) === step);
    return earlier.some((other) => isRecorded(evidence, other)) ? [`Step ${step + 1} was bought again.`] : [];
  });
};

/** What a prompt cache would compare, in order. */
const blocksOf = ({ system, toolNames, messages }: SeenRequest): string[] => [
  toolNames.join(),
  system,
  ...messages.flatMap(({ role, parts }) => parts.map((part) => JSON.stringify([role, part]))),
];

const historyLost: Judge = (evidence) => {
  const summaries = evidence.purchases.flatMap(({ summary, request }) =>
    summary && request.reply ? [request.reply.text] : [],
  );
  const isCompacted = ({ messages }: SeenRequest): boolean =>
    summaries.some((summary) => wordsOf(messages).includes(summary));
  return mainRequests(evidence).flatMap((request, index, all) => {
    const fault = (what: string): string[] => [`Request ${index + 1} ${what}`];
    if (request.refused) return fault(`was refused: ${request.refused}`);
    const prompt = prompts[stepKnown(request) > steps.findIndex((calls) => calls.length === 0) ? 1 : 0];
    const times = wordsOf(request.messages).split(prompt).length - 1;
    if (times !== 1) return fault(`has its turn's prompt ${times} times.`);
    const last = all[index - 1];
    if (!last || (isCompacted(request) && !isCompacted(last))) return [];
    const [was, is] = [blocksOf(last), blocksOf(request)];
    const at = was.findIndex((block, place) => block !== is[place]);
    if (at < 0) return [];
    return fault(`changed block ${at} from ${was[at]?.slice(0, 300)} to ${is[at]?.slice(0, 300)}`);
  });
};

/** The steps whose file changes the model was told were rolled back. */
function rolledBack(evidence: Evidence): Set<number> {
  const found = new Set<number>();
  for (const { messages } of mainRequests(evidence)) {
    let step = 0;
    for (const part of messages.flatMap(({ parts }): Message['parts'][number][] => parts)) {
      if (part.type === 'call') step = stepOf(part.id);
      if (part.type === 'text' && part.text.includes('rolled back')) found.add(step);
    }
  }
  return found;
}

const workspaceAtOdds: Judge = (evidence) => {
  const undone = rolledBack(evidence);
  const done = told(evidence).filter(({ call, text }) => text.includes(proofOf(call)));
  const expected = (step: number): string[] =>
    done
      .filter(({ call }) => !isHostTool(nameOf(call)) && stepOf(call) < step && !undone.has(stepOf(call)))
      .map(({ call }) => nameOf(call));
  const views = [
    ...evidence.effects.flatMap(({ call, files }) => (files ? [{ step: stepOf(call), files }] : [])),
    ...(evidence.outcome === 'completed' ? [{ step: steps.length, files: evidence.files }] : []),
  ];
  const unfounded = done.filter(({ call }) => !evidence.effects.some((effect) => effect.call === call));
  return [
    ...unfounded.map(({ call }) => `The model was told that ${call} ran, and it did not.`),
    ...views.flatMap(({ step, files }) => {
      const seen = new Set(files.filter((name) => !steps[step - 1]?.includes(name)));
      const odd = [...seen.symmetricDifference(new Set(expected(step)))];
      return odd.map((name) => `At step ${step} the file ${name} was ${seen.has(name) ? 'there' : 'gone'}.`);
    }),
  ];
};

/** Why the model may not be left without this call's true result, if there is a reason. */
function whyKnown({ records, killedEpochs, effects }: Evidence, call: string): string | undefined {
  const release = records.find((record) => record.kind === 'release' && record.data.calls.includes(call));
  if (!release) return 'it was never released';
  if (!killedEpochs.includes(release.epoch)) return 'the runner that released it was not killed';
  if (records.some(({ kind, data }) => kind === 'result' && data.call === call && !data.unknown))
    return 'its result was logged';
  if (nameOf(call) === 'safe') return 'it could have run again';
  if (nameOf(call) === 'reconcile' && effects.some((effect) => effect.call === call))
    return 'it could have been reconciled';
  return undefined;
}

const wronglyUnknown: Judge = (evidence) =>
  told(evidence).flatMap(({ call, text }) => {
    if (text.includes(proofOf(call)) || (nameOf(call) === 'denied' && /denied/i.test(text))) return [];
    const why = text.includes('may have taken effect') ? whyKnown(evidence, call) : 'that is not its result';
    return why ? [`Of ${call} the model was told ${JSON.stringify(text)}, but ${why}.`] : [];
  });

const overspend: Judge = ({ purchases, bookedNano }) => {
  let bill = 0;
  const faults = purchases.flatMap(({ request, capUsd }) => {
    bill += request.costNano;
    return bill > capUsd * 1e9 ? [`The bill reached $${bill / 1e9} under a cap of $${capUsd}.`] : [];
  });
  return bookedNano < bill ? [...faults, `$${bookedNano / 1e9} is booked of $${bill / 1e9}.`] : faults;
};

const notCompleted: Judge = (evidence) => {
  if (evidence.outcome !== 'completed') return [`The job ended as ${evidence.outcome}`];
  const answered = new Set(told(evidence).map(({ call }) => nameOf(call)));
  return steps.flat().every((name) => answered.has(name)) ? [] : ['The job ended with calls not made.'];
};

const processesLeft: Judge = ({ survivors }) => survivors;

/** Recorded summaries that a kill kept from becoming the conversation. A new `compact` buys another. */
export function summariesLost(evidence: Evidence): number {
  const sent = mainRequests(evidence).map(({ messages }) => wordsOf(messages));
  return evidence.purchases
    .filter(({ summary, request }) => summary && isRecorded(evidence, request))
    .filter(({ request }) => !sent.some((words) => words.includes(request.reply?.text ?? ''))).length;
}

const judges = {
  repeated,
  boughtAgain,
  historyLost,
  workspaceAtOdds,
  wronglyUnknown,
  overspend,
  processesLeft,
  notCompleted,
};
export type Column = keyof typeof judges;
export const columns = Object.keys(judges) as Column[];

export const judge = (evidence: Evidence): Array<{ column: Column; what: string }> =>
  columns.flatMap((column) => judges[column](evidence).map((what) => ({ column, what })));
