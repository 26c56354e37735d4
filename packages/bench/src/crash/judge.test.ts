import { expect } from 'vitest';
import { killAt, killing } from '../../test/crash-rig.ts';
import { judge } from './judge.ts';

let honest: ReturnType<typeof killAt> | undefined;

const requestAt = (evidence, index) => evidence.purchases.at(index).request;
const partsAt = (evidence, index) => requestAt(evidence, index).messages.flatMap(({ parts }) => parts);
const reword = (evidence, from, to) => {
  for (const index of evidence.purchases.keys())
    for (const part of partsAt(evidence, index)) part.text &&= part.text.replace(from, to);
};

const doctored = [
  ['nothing amiss', () => {}, []],
  ['a denied call that ran', (e) => e.effects.push({ call: 'call_denied_3', answered: true }), ['repeated']],
  ['a call that ran before its approval', (e) => (e.effects.at(-2).answered = false), ['repeated']],
  ['an altered reply', (e) => (partsAt(e, 2)[1].text = 'Other words.'), ['historyLost']],
  ['a changed system prompt', (e) => (requestAt(e, 2).system += '!'), ['historyLost']],
  [
    'a compaction that lost its summary',
    (e) => reword(e, /(Summary to step 4), reply/, '$1'),
    ['historyLost'],
  ],
  ['a prompt that was lost', (e) => reword(e, 'Do the second part', ''), ['historyLost']],
  ['a rollback that the model was not told of', (e) => reword(e, 'rolled back', ''), ['workspaceAtOdds']],
  ['a file that outlived its rollback', (e) => e.files.push('first'), ['workspaceAtOdds']],
  ['a file missing from the diff', (e) => e.files.pop(), ['workspaceAtOdds']],
  ['a call left unknown with no kill', (e) => (e.killedEpochs = []), ['wronglyUnknown']],
  ['a bill past the cap', (e) => (e.purchases[1].capUsd = 0.0001), ['overspend']],
  ['a process left', (e) => e.survivors.push('sleep 600'), ['processesLeft']],
  ['a failed job', (e) => (e.outcome = 'failed'), ['notCompleted']],
] as const;

for (const [what, doctor, columns] of doctored) {
  killing(`the judge sees ${what}`, async () => {
    honest ??= killAt(['after result first at step 1']);
    const evidence = structuredClone((await honest).evidence);
    doctor(evidence);
    expect([...new Set(judge(evidence).map(({ column }) => column))]).toEqual(columns);
  });
}
