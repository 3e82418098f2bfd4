/** Cutting a report so that no figure is parted from its mark. */

const MARK = /\[⚠[^\]\n]{0,80}\]/g;
/** A table's row has it in the last cell. */
const LAST_MARK = /\[⚠[^\]\n]{0,80}\](?=[ |]*$)/;
/** No figure is longer, with its spaces and its unit. */
const FIGURE_REACH = 30;

/** Where to cut so as to keep at most `most` UTF-16 units: at a line's end if one is near, or else between words. */
function cutPoint(text: string, most: number): number {
  const lineEnd = text.lastIndexOf("\n", most);
  if (lineEnd > most / 2) return lineEnd;
  const marks = [...text.slice(0, most + 200).matchAll(MARK)].map(({ index, 0: mark }) => ({
    start: index,
    end: index + mark.length,
  }));
  const afterMarks = new Set(marks.map(({ end }) => end));
  const isClear = (at: number): boolean => !marks.some(({ start, end }) => at > start - FIGURE_REACH && at < end);
  for (let at = most; at > most / 2; at--) {
    if (afterMarks.has(at) || text[at] === " " && !/\d/.test(text[at + 1]) && isClear(at)) return at;
  }
  let at = most;
  while (at > 1 && !isClear(at)) at--;
  return /[\ud800-\udbff]/.test(text[at - 1] ?? "") ? at - 1 : at;
}

/** About the first `most` units. A line that is cut keeps the mark at its end, which may be of the whole line. */
export function startOf(text: string, most: number): string {
  if (text.length <= most) return text;
  const at = cutPoint(text, most);
  const lineMark = LAST_MARK.exec(text.slice(at).split("\n", 1)[0])?.[0];
  return text.slice(0, at) + (lineMark ? ` … ${lineMark}` : "");
}

/** The whole text, in pieces of at most `most` units. */
export function piecesOf(text: string, most: number): string[] {
  const pieces: string[] = [];
  let rest = text;
  while (rest.length > most) {
    const at = cutPoint(rest, most);
    pieces.push(rest.slice(0, at));
    rest = rest.slice(at).replace(/^[ \n]/, "");
  }
  return [...pieces, rest].filter((piece) => piece.trim() !== "");
}
