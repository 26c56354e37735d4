import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Subject } from './subject.ts';

/** Whether the absolute `path` is what `pattern` names from `base`, or is beneath it. */
function isWithin(path: string, base: string, pattern: string): boolean {
  // Parentheses are common in folder names, and picomatch would read them as a group.
  const glob = posix.resolve(base.replace(/[^\w/]/g, '\\$&'), pattern.replace(/[()|]/g, '\\$&'));
  return picomatch.isMatch(path, [glob, posix.join(glob, '**')], { dot: true, flags: 's', windows: false });
}

export function pathSubject(given: string, directory: string): Subject {
  const path = posix.resolve(directory, given).normalize();
  // Some harnesses expand a tilde and some do not.
  const isKnown = !given.startsWith('~');
  return {
    caughtBy(typed) {
      const pattern = typed.normalize();
      const floats = pattern.startsWith('**/') || /^(?!\.\.?\/?$)[^/]+\/?$/.test(pattern);
      if (floats ? isWithin(path, '/', `**/${pattern}`) : isWithin(path, directory.normalize(), pattern))
        return 'yes';
      return isKnown ? 'no' : 'maybe';
    },
    coveredBy: (pattern) => isKnown && isWithin(path, directory.normalize(), pattern.normalize()),
  };
}
