import type { CallTraits } from '@terret/protocol';
import type { JSX } from 'preact';
import { fieldsOf, sideOf } from '../data/fields.ts';
import { Exact } from './text.tsx';

/** The whole of a call's input, field by field and unescaped, so that a command or an edit reads as one. */
export function CallInput({
  input,
  traits,
}: {
  input: unknown;
  traits: CallTraits | undefined;
}): JSX.Element {
  return (
    <dl class={traits?.kind === 'question' ? 'input question' : 'input'}>
      {fieldsOf(input).map(({ name, text }) => (
        <div key={name} class={traits?.kind === 'edit' ? sideOf(name) : undefined}>
          <dt>
            <Exact text={name || 'input'} />
          </dt>
          <dd>
            <Exact text={text} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
