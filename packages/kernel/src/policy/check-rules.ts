import { type Rule, TerretError } from '@terret/protocol';
import { distance } from 'fastest-levenshtein';
import { kinds, type ReadRule, readRule, showRule } from './rule.ts';
import { fits } from './wildcard.ts';

function nearest(target: string, names: string[]): string | undefined {
  // A host tool is known to people by its own name, without the prefix that a harness gives it.
  const gap = (name: string): number =>
    Math.min(
      ...[name, name.replace(/^.*__/, '')].map((form) => distance(form.toLowerCase(), target.toLowerCase())),
    );
  return names.toSorted((a, b) => gap(a) - gap(b))[0];
}

function problemOf({ target, match }: ReadRule, toolNames: string[] | undefined): string | undefined {
  if (toolNames && !kinds.includes(target) && !toolNames.some((name) => fits(target, name))) {
    return `names no kind or tool of this session. Did you mean "${nearest(target, [...toolNames, ...kinds])}"?`;
  }
  if (match === undefined) return undefined;
  if (match.trim() === '') return 'has an empty match. Remove it to match every call.';
  if (target === 'other') return 'has a match, but such calls have no command, path or address. Remove it.';
  if ((target === 'read' || target === 'edit') && /^[~!]/.test(match)) {
    return `starts with "${match[0]}", which has no meaning here. Name the paths themselves, or write "./${match}".`;
  }
  if (target === 'shell' && /\s(\|\|?|&&)\s/.test(match)) {
    return 'joins commands, but each command of a line is matched by itself. Write a rule for each.';
  }
  return undefined;
}

/** Throws `invalid_config` for a rule that could never apply. Without `toolNames`, any name passes. */
export function checkRules(rules: Rule[] | undefined, toolNames: string[] | undefined): void {
  for (const rule of (rules ?? []).map(readRule)) {
    const problem = problemOf(rule, toolNames);
    if (problem) throw new TerretError('invalid_config', `The rule ${showRule(rule)} ${problem}`);
  }
}
