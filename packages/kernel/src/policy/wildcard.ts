/** Stands for text that is known only when the command runs. It is a private-use character. */
export const hole = '\uE000';

/** Whether `text` is `pieces` in order, with anything between them. It never backtracks. */
function fitsPieces(pieces: string[], text: string): boolean {
  const [first = '', ...middle] = pieces;
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let from = first.length;
  for (const piece of middle) {
    const at = text.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return text.length - last.length >= from && text.endsWith(last);
}

/** `*` is any text, and all else is literal. Only a `*` can match a hole. */
export const fits = (pattern: string, text: string): boolean => fitsPieces(pattern.split('*'), text);

/** Whether some filling of the holes in `text` fits `pattern`. */
export function mightFit(pattern: string, text: string): boolean {
  const wanted = pattern.split('*');
  const known = text.split(hole);
  if (known.length === 1) return fitsPieces(wanted, text);
  if (wanted.length === 1) return fitsPieces(known, pattern);
  // With a wildcard on each side, each absorbs the other's middle, so only the ends can disagree.
  const [wantedStart = '', wantedEnd = ''] = [wanted[0], wanted.at(-1)];
  const [knownStart = '', knownEnd = ''] = [known[0], known.at(-1)];
  return (
    (wantedStart.startsWith(knownStart) || knownStart.startsWith(wantedStart)) &&
    (wantedEnd.endsWith(knownEnd) || knownEnd.endsWith(wantedEnd))
  );
}
