/** Prose and two-column lists, fitted to a width. */

export type Row = readonly [term: string, meaning: string];

const INDENT = "  ";
const GAP = "  ";
/** The part of the width that terms may take. A longer one gets a line of its own. */
const TERMS_SHARE = 0.38;

/** A word longer than the width stays whole. */
export function wrapWords(words: readonly string[], width: number): string[] {
  const lines: string[] = [];
  for (const word of words) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** What is in backticks stays on one line. */
export function wrap(text: string, width: number): string[] {
  return wrapWords(text.match(/(?:`[^`]*`|\S)+/g) ?? [""], width);
}

/** Lays out any of `rows`, so that several lists of them share one column. */
export function twoColumns(rows: readonly Row[], width: number): (row: Row) => string[] {
  const fitting = rows.map(([term]) => term.length).filter((length) => length <= width * TERMS_SHARE);
  const termWidth = Math.max(INDENT.length, ...fitting);
  const margin = " ".repeat(INDENT.length + termWidth + GAP.length);
  return ([term, meaning]) => {
    const lines = wrap(meaning, width - margin.length).map((line) => margin + line);
    if (term.length > termWidth) return [INDENT + term, ...lines];
    return lines.with(0, INDENT + term + lines[0].slice(INDENT.length + term.length));
  };
}
