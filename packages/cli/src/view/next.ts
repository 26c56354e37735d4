// What to type next. Each command must be accepted in the state that suggests it, and must move the work on.
import { isAbsolute } from 'node:path';
import type { Summary } from '@terret/protocol';

/** Twice the cap, or more where the request that was refused would still not fit twice. */
const raised = (usd: number, neededUsd = 0): number => Math.max(1, 2 * usd, Math.ceil(usd + 2 * neededUsd));

/** What lifts the limit that a turn ran into. */
function pastLimit({ id, budgetUsd, spentUsd, limit }: Summary): string[] {
  switch (limit?.kind) {
    case 'parent':
      return [
        `resume ${limit.name ?? '<parent>'} --budget ${raised(limit.usd ?? 0, limit.neededUsd)}`,
        `resume ${id}`,
      ];
    case 'pool':
      return [`pool ${limit.name} --cap ${raised(limit.usd ?? 0, limit.neededUsd)}`, `resume ${id}`];
    case 'requests':
      return [`resume ${id} --contract <a file that raises budget.requests>`];
    case 'turnRequests':
      return [`send ${id} "Go on."`];
    case 'budget':
    case undefined: {
      // A cap can be lowered to less than what is spent.
      const from = spentUsd > (budgetUsd ?? 0) ? Math.ceil(spentUsd) : (budgetUsd ?? 0);
      return [`resume ${id} --budget ${raised(from, limit?.neededUsd)}`];
    }
  }
}

function pastFailure({ id, error, command, harness, steps, origin }: Summary): string[] {
  if (error?.code === 'command_failed') {
    if (!harness && command?.purpose === 'setup' && command.exitCode !== 0)
      return [`log ${id}`, 'exec --contract <a file with a setup that passes> -- <command>'];
    if (!harness || command?.purpose === 'exec') return [`diff ${id}`, `log ${id}`];
    // No prompt can mend a setup that fails before the model is asked anything.
    if (command?.purpose === 'setup' && command.exitCode !== 0 && steps === 0)
      return [`log ${id}`, `fork ${id} --contract <a file with a setup that passes>`];
    if (command?.purpose === 'service' && steps === 0)
      return [`log ${id}`, `fork ${id} --contract <a file with a service that gets ready>`];
    return [`diff ${id}`, `log ${id}`, `send ${id} "<other instructions>"`];
  }
  // The error says what to do, and no command of Terret's mends a store.
  if (error?.code === 'damaged') return [];
  // A session keeps its contract, so `resume` helps only if the cure was on the machine, as in a rebuilt image.
  if (error?.code === 'invalid_config' || error?.code === 'capability_unsupported')
    return [`fork ${id} --contract <a corrected file>`, `resume ${id}`];
  // The same history would be refused again, so the way on is without its last step.
  if (error?.category === 'context_overflow') {
    const step = Math.max(0, steps - 1);
    return [`fork ${origin && step < origin.step ? origin.session : id} --at ${step}`];
  }
  if (error?.code === 'provider_error' && error.status === 404)
    return [`fork ${id} --model <a model that the provider has>`];
  return [`resume ${id}`];
}

function commandsFor(summary: Summary): string[] {
  const { id, status, approvals, error, sandbox, harness, steps, repo = '' } = summary;
  if (!sandbox) return [];
  if (approvals.length > 0 && status !== 'moved') {
    return approvals.flatMap((approval) => [
      approval.traits.kind === 'question' ? `answer ${approval.id} "<text>"` : `approve ${approval.id}`,
      `deny ${approval.id}`,
    ]);
  }
  switch (status) {
    case 'moved':
      return [];
    case 'idle':
      if (!harness) return [`exec --session ${id} -- <command>`];
      return [steps > 0 ? `resume ${id}` : `send ${id} "<what to do>"`];
    case 'running':
      return [`log ${id} -f`];
    case 'completed':
    case 'cancelled':
      return [`diff ${id}`, `apply ${id}${isAbsolute(repo) ? '' : ' --cwd <a checkout>'}`];
    case 'budget_exhausted':
      return [`diff ${id}`, ...pastLimit(summary)];
    case 'failed':
      return pastFailure(summary);
    case 'stalled':
      if (error?.code === 'command_failed') return [`log ${id}`, `send ${id} "<other instructions>"`];
      return [`resume ${id}`];
    case 'awaiting_approval':
    case 'interrupted':
    case 'paused':
    case 'queued':
    case 'timed_out':
      return [`resume ${id}`];
  }
}

/** The commands, without the program's name. What a person must fill in is between < and >. */
export function nextCommands(summary: Summary, { isUnchanged = false } = {}): string[] {
  const { id, harness } = summary;
  const commands = commandsFor(summary);
  if (!isUnchanged) return commands;
  // There is nothing to read or to take, so the way on from a finished turn is another one.
  const another = harness ? `send ${id} "<what to do next>"` : `exec --session ${id} -- <command>`;
  return commands.flatMap((words) => {
    if (words.startsWith('diff ')) return [];
    return words.startsWith('apply ') ? another : words;
  });
}
