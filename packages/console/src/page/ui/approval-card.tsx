import type { Approval, CallKind } from '@terret/protocol';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useAccess } from '../data/access.ts';
import type { Decision } from '../data/api.ts';
import { fieldsOf } from '../data/fields.ts';
import { duration, plural } from '../data/format.ts';
import { useAction } from '../data/resource.ts';
import { sessionLink } from '../data/route.ts';
import { CallInput } from './call-input.tsx';
import { onSubmit } from './form.tsx';
import { Ago, Problem } from './parts.tsx';
import { Exact, hasUnseen } from './text.tsx';

const titles: Record<CallKind, string> = {
  shell: 'Run a command?',
  edit: 'Make an edit?',
  read: 'Read a file?',
  network: 'Use the network?',
  question: 'The agent has a question',
  other: 'Call a tool?',
};

export function ApprovalCard(props: {
  approval: Approval;
  linked?: boolean;
  onDecided(): void;
}): JSX.Element {
  const { id, session, tool, input, traits, reason, askedAt, expiresAt } = props.approval;
  const { may } = useAccess();
  const fields = fieldsOf(input);
  const lines = fields.reduce((sum, { text }) => sum + text.split('\n').length, 0);
  const hidesSomething = fields.some(({ name, text }) => hasUnseen(name + text));
  return (
    <article class="approval stack" aria-label={`Approval ${id}`}>
      <header class="row">
        <h2>{titles[traits.kind]}</h2>
        <code class="quiet">
          <Exact text={tool} />
        </code>
        <span class="quiet push">
          {props.linked && (
            <>
              <a href={sessionLink(session)}>{session}</a>
              {' · '}
            </>
          )}
          asked <Ago time={askedAt} />
          {expiresAt && ` · expires in ${duration(Date.parse(expiresAt) - Date.now())}`}
        </span>
      </header>
      <CallInput input={input} traits={traits} />
      {lines > 20 && <p class="quiet">The input above has {plural(lines, 'line')}.</p>}
      {hidesSomething && (
        <p class="banner warn">
          This holds invisible or reordering characters. Each is shown as its code point.
        </p>
      )}
      {reason && (
        <p class="quiet">
          <Exact text={reason} />
        </p>
      )}
      {may.approve ? <Decide {...props} /> : <p class="quiet">This token cannot decide approvals.</p>}
    </article>
  );
}

function Decide({ approval, onDecided }: { approval: Approval; onDecided(): void }): JSX.Element {
  const { api } = useAccess();
  const { busy, error, run } = useAction();
  const [text, setText] = useState('');
  const question = approval.traits.kind === 'question';
  const decide = (verdict: Decision['verdict']): void =>
    run(() => api.decide(approval.id, { verdict, text: text.trim() || undefined }).then(onDecided));
  // The second half of a double click may land on the next approval, which has moved up.
  const press =
    (verdict: Decision['verdict']) =>
    (event: MouseEvent): void => {
      if (event.detail < 2) decide(verdict);
    };
  const label = question ? 'Your answer' : 'Reason for denying, which the model reads';
  // Enter in the field answers or denies. Nothing but its own button approves.
  return (
    <form class="stack" onSubmit={onSubmit(() => text.trim() && decide(question ? 'answer' : 'deny'))}>
      <div class="row end">
        <input
          class="grow"
          aria-label={label}
          placeholder={label}
          required={question}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />

        <button type="button" aria-busy={busy} onClick={press('deny')}>
          Deny
        </button>
        {question ? (
          <button type="submit" class="primary" aria-busy={busy}>
            Answer
          </button>
        ) : (
          <button type="button" class="primary" aria-busy={busy} onClick={press('approve')}>
            Approve
          </button>
        )}
      </div>
      <Problem error={error} />
    </form>
  );
}
