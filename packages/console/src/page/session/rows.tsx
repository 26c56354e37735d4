import type { JSX } from 'preact';
import { memo } from 'preact/compat';
import type { CallView, Entry, Note, StepEntry } from '../data/entries.ts';
import { fieldsOf } from '../data/fields.ts';
import { clock, duration, plural, usd } from '../data/format.ts';
import { changesLink } from '../data/route.ts';
import type { Tone } from '../data/status.ts';
import { CallInput } from '../ui/call-input.tsx';
import { Fold } from '../ui/parts.tsx';
import { Clipped, Exact } from '../ui/text.tsx';

interface RowProps {
  session: string;
  /** Absent where the token cannot fork. */
  onFork: ((step: number) => void) | undefined;
}

export const Row = memo(
  ({ entry, ...rest }: RowProps & { entry: Entry }): JSX.Element => (
    <li class={`entry ${entry.kind} ${entry.kind === 'note' ? entry.tone : ''}`}>
      <time dateTime={entry.time} title={new Date(entry.time).toLocaleString()}>
        {clock(entry.time)}
      </time>
      <div class="body">
        {entry.kind === 'step' && <Step entry={entry} {...rest} />}
        {entry.kind === 'note' && <NoteLine {...entry} />}
        {entry.kind === 'prompt' && (
          <>
            <h3>{entry.title}</h3>
            <p class="prose">
              <Clipped text={entry.text} />
            </p>
          </>
        )}
      </div>
    </li>
  ),
);

function NoteLine({ title, detail, more }: Note): JSX.Element {
  const line = (
    <span>
      <b>{title}</b> {detail}
    </span>
  );
  if (!more) return line;
  return (
    <Fold class="more" summary={line}>
      {() => (
        <pre>
          <Clipped text={more} />
        </pre>
      )}
    </Fold>
  );
}

function Step({ entry, session, onFork }: RowProps & { entry: StepEntry }): JSX.Element {
  const { step, thread, text, stop, calls, costUsd, estimate, changes } = entry;
  return (
    <>
      <header class="row">
        <h3>{step ? `Step ${step}` : thread === 'subagent' ? 'Subagent' : 'Side request'}</h3>
        <span class="quiet">
          {usd(costUsd)}
          {estimate && ' estimated'}
        </span>
        {stop === 'length' && <span class="tag warn">cut at the output limit</span>}
        {stop === 'refusal' && <span class="tag warn">refused</span>}
        {changes.length > 0 && (
          <a href={changesLink(session, step)}>{plural(changes.length, 'file')} changed</a>
        )}
        {step !== undefined && onFork && (
          <button
            type="button"
            class="link push"
            aria-label={`Fork at step ${step}`}
            onClick={() => onFork(step)}
          >
            Fork here
          </button>
        )}
      </header>
      {text && (
        <p class="prose">
          <Clipped text={text} />
        </p>
      )}
      {calls.map((call) => (
        <CallLine key={call.id} call={call} />
      ))}
    </>
  );
}

function verdictOf({ decision, asked }: CallView): [string, Tone] | undefined {
  if (decision?.verdict === 'ask') return ['asked', 'warn'];
  if (decision?.verdict === 'deny') return [`denied by ${decision.by}`, 'bad'];
  if (decision?.verdict === 'answer') return [`answered by ${decision.by}`, 'good'];
  return decision && asked ? [`approved by ${decision.by}`, 'good'] : undefined;
}

function outcomeOf({ decision, releasedAt, result }: CallView): [string, Tone] | undefined {
  if (decision?.verdict !== 'allow') return undefined;
  if (result?.unknown) return ['outcome unknown', 'warn'];
  if (!releasedAt) return ['not run', 'plain'];
  if (!result) return ['no result yet', 'live'];
  if (result.isError) return ['error', 'bad'];
  return [duration(Date.parse(result.time) - Date.parse(releasedAt)), 'plain'];
}

function CallLine({ call }: { call: CallView }): JSX.Element {
  const { name, input, decision, result } = call;
  const traits = decision?.traits;
  const gist =
    traits?.command ??
    traits?.question ??
    traits?.url ??
    traits?.paths?.join(' ') ??
    fieldsOf(input)[0]?.text;
  const summary = (
    <>
      <code class="tool">{name}</code>
      <code class="gist">
        <Exact text={gist?.slice(0, 300) ?? ''} />
      </code>
      {[verdictOf(call), outcomeOf(call)].map((tag) => tag && <span class={`tag ${tag[1]}`}>{tag[0]}</span>)}
    </>
  );
  return (
    <Fold class="call" summary={summary}>
      {() => (
        <div class="stack">
          <CallInput input={input} traits={traits} />
          {decision && (
            <p class="quiet">
              Verdict: {decision.verdict}, by {decision.by}. {decision.reason}
            </p>
          )}
          {result && (
            <pre>
              <Clipped text={result.text} />
            </pre>
          )}
          {result?.content && <p class="quiet">This is the start of the result. The log keeps all of it.</p>}
        </div>
      )}
    </Fold>
  );
}
