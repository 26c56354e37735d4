import type { CallKind, Rule } from '@terret/protocol';

export type Verdict = 'allow' | 'ask' | 'deny';

export const kinds: string[] = ['read', 'edit', 'shell', 'network', 'question', 'other'] satisfies CallKind[];

export interface ReadRule {
  verdict: Verdict;
  /** A kind, or a tool's name. */
  target: string;
  match: string | undefined;
}

export function readRule(rule: Rule): ReadRule {
  const { match } = rule;
  if ('deny' in rule) return { verdict: 'deny', target: rule.deny, match };
  if ('ask' in rule) return { verdict: 'ask', target: rule.ask, match };
  return { verdict: 'allow', target: rule.allow, match };
}

/** The rule as a contract has it. */
export const showRule = ({ verdict, target, match }: ReadRule): string =>
  `{ ${verdict}: ${target}${match === undefined ? '' : `, match: ${JSON.stringify(match)}`} }`;
