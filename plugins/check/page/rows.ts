/** A file's diff as rows, where a finding stands among them, and which of them are worth showing. */
import { relationsRead } from "../../../core/measure/plan.ts";
import { HIDDEN } from "../../../core/secrets.ts";
import type { DiffLine, DiffRow } from "../../../report/change.ts";
import { linesOf } from "../change.ts";
import type { Finding } from "../findings.ts";
import type { ChangedFile } from "../model.ts";

const CONTEXT = 3;
/** Their rows are about the base's tests, and give the base's lines. */
const ON_OLD_LINES = ["diff_test_perdido", "diff_sin_juicio"];
/** A shorter line, such as a brace, could be any. */
const LEAST_TELLING = 4;

/** Every line of both versions. */
export function diffLines({ before = "", hunks }: Pick<ChangedFile, "before" | "hunks">): DiffLine[] {
  const oldLines = linesOf(before);
  const lines: DiffLine[] = [];
  let oldLine = 1;
  let newLine = 1;
  const sameUntil = (end: number): void => {
    while (oldLine < end) {
      lines.push({ kind: "same", text: oldLines[oldLine - 1], oldLine: oldLine++, newLine: newLine++ });
    }
  };
  for (const hunk of hunks) {
    sameUntil(hunk.oldLine);
    for (const text of hunk.removed) lines.push({ kind: "removed", text, oldLine: oldLine++ });
    for (const text of hunk.added) lines.push({ kind: "added", text, newLine: newLine++ });
  }
  sameUntil(oldLines.length + 1);
  return lines;
}

/** The position among `lines` under which a finding goes, or -1. One about what is gone goes under the removed line. */
export function positionOf({ verdict, row }: Finding, lines: readonly DiffLine[], isRenamed: boolean): number {
  const line = Number(row.linea);
  if (!(line > 0)) return -1;
  const atOld = lines.findIndex(({ oldLine }) => oldLine === line);
  const atNew = lines.findIndex(({ newLine }) => newLine === line);
  if (ON_OLD_LINES.includes(relationsRead(verdict.measure)[0])) {
    // A test that a new file name hides is still there.
    return isRenamed && lines[atOld]?.kind !== "removed" ? atNew : atOld;
  }
  if (row.ahora !== "" || typeof row.antes !== "string") return atNew >= 0 ? atNew : atOld;
  const next = atNew >= 0 ? atNew : lines.length;
  let start = next;
  while (lines[start - 1]?.kind === "removed") start--;
  const quoted = lastQuoted(lines, start, row.antes);
  if (quoted >= 0) return quoted;
  if (start < next) return next - 1;
  // What was cut from the end of a file is reported on the last line that is left.
  const isLast = lines[atNew]?.kind === "same" && lines.slice(atNew + 1).every(({ kind }) => kind === "removed");
  return isLast ? lines.length - 1 : atNew;
}

/** The last of the removed lines that `quote` repeats, looking from `start` on; or -1. */
function lastQuoted(lines: readonly DiffLine[], start: number, quote: string): number {
  const squeezed = (text: string): string => text.replace(/[\s⏎]|…$/g, "");
  // The row may have had a secret hidden.
  let rest = squeezed(quote.split(HIDDEN)[0]);
  const begins = (text: string): boolean =>
    text.includes(rest) || (text.length >= LEAST_TELLING && rest.startsWith(text));
  let last = rest === ""
    ? -1
    : lines.findIndex(({ kind, text }, i) => i >= start && kind === "removed" && begins(squeezed(text)));
  for (let i = last; rest !== "" && lines[i]?.kind === "removed" && rest.startsWith(squeezed(lines[i].text)); i++) {
    rest = rest.slice(squeezed(lines[i].text).length);
    last = i;
  }
  return last;
}

/** Keeps the lines around each finding, and the first `room` of those around a change. The rest become gaps. */
export function folded(lines: readonly DiffLine[], room: number): DiffRow[] {
  const rows: DiffRow[] = [];
  let left = room;
  for (const [i, line] of lines.entries()) {
    const around = lines.slice(Math.max(0, i - CONTEXT), i + CONTEXT + 1);
    const isShown = around.some(({ findings }) => findings) ||
      (around.some(({ kind }) => kind !== "same") && left-- > 0);
    if (isShown) {
      rows.push(line);
      continue;
    }
    const last = rows.at(-1);
    const gap = last?.kind === "gap" ? last : { lines: 0, changed: 0 };
    if (gap === last) rows.pop();
    rows.push({ kind: "gap", lines: gap.lines + 1, changed: gap.changed + (line.kind === "same" ? 0 : 1) });
  }
  return rows;
}
