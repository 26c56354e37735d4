import { stripVTControlCharacters } from 'node:util';

/** All that can drive a terminal or reorder a line: controls but tab and newline, and bidi overrides. */
const controls = /[^\P{Cc}\t\n]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Removes terminal sequences. What is left of one that is split across chunks is harmless. */
export const plain = (text: string): string => stripVTControlCharacters(text).replace(controls, '');

/** Spells controls out. For text that a person approves, where removing a sequence could hide a command. */
export const visible = (text: string): string => text.replace(controls, escaped);

export function oneLine(text: string, limit = 2000): string {
  const line = plain(text.slice(0, limit * 8))
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > limit ? `${line.slice(0, limit - 1).toWellFormed()}…` : line;
}

export const indent = (text: string, prefix = '  '): string =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => prefix + line)
    .join('\n');

/** Starts each line of the model's text, so that none can pass for one of Terret's own. */
export const margin = '│ ';

export const quoted = (text: string): string => text.trim() && indent(plain(text).trim(), margin);

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Cents, and two more digits where they are not zero. */
export const dollars = (usd: number): string => `$${usd.toFixed(4).replace(/0{1,2}$/, '')}`;

export const againstCap = (usd: number, cap: number | null): string =>
  `${dollars(usd)}${cap === null ? ', with no cap' : ` of ${dollars(cap)}`}`;

/** Most cells need no cleaning, and a table may have thousands of rows. */
const isWord = /^[!-~]{1,2000}$/;

export function table(rows: Array<Array<string | number>>): string {
  const cells = rows.map((row) =>
    row.map((cell) => (typeof cell === 'number' || isWord.test(cell) ? String(cell) : oneLine(cell))),
  );
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
