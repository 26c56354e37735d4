/** One thing that a call does: a simple command, a path, an address. A call can have several. */
export interface Subject {
  /** For a deny or ask rule, so it errs towards a match. `maybe` means that only running it would tell. */
  caughtBy(pattern: string): 'yes' | 'maybe' | 'no';
  /** For an allow rule, so it errs against one. Absent if the subject needs no permission of its own. */
  coveredBy?(pattern: string): boolean;
}

/** What a call does when it does not say. */
export const unknownSubject: Subject = { caughtBy: () => 'maybe', coveredBy: () => false };
