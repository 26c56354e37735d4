import type { Approval } from '@terret/protocol';
import { indent, visible } from './text.ts';

/** Every field of an edit, with the text that goes and the text that comes marked as in a diff. */
function editLines(value: unknown, key = ''): string[] {
  if (typeof value === 'object' && value !== null)
    return Object.entries(value).flatMap(([name, field]) => editLines(field, name));
  if (typeof value === 'string' && /^old/.test(key)) return [indent(value, '- ')];
  if (typeof value === 'string' && /^(new|content$)/.test(key)) return [indent(value, '+ ')];
  return [key ? `${key}: ${value}` : String(value)];
}

function subjectOf({ traits, input }: Approval): string {
  if (traits.kind === 'edit') return editLines(input).join('\n');
  if (traits.command === undefined) return traits.question || JSON.stringify(input, null, 2);
  const rest = Object.entries(typeof input === 'object' ? (input ?? {}) : {}).filter(
    ([, value]) => value !== traits.command,
  );
  return [`$ ${traits.command}`, ...rest.map(([key, value]) => `${key}: ${JSON.stringify(value)}`)].join(
    '\n',
  );
}

/** All that a decision would allow, never shortened. */
export function showApproval(approval: Approval): string {
  const { id, tool, traits, reason, expiresAt } = approval;
  const heading = traits.kind === 'question' ? 'The agent asks' : `${tool} needs approval`;
  const notes = [reason, expiresAt && `It is denied at ${expiresAt}.`].filter(Boolean);
  return visible(
    [`${heading} (${id})`, indent(subjectOf(approval), '    '), ...notes.map((note) => `  ${note}`)].join(
      '\n',
    ),
  );
}
