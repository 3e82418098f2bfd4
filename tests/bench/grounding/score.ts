/** How a checker does on generated reports. A checker gives, for each line of a report, whether it flags it. */
import { figureRows } from "../../../plugins/grounding/mod.ts";

export function unbackedRows(text, evidence) {
  return figureRows({ file: "report", text }, evidence.map((text) => ({ file: "output", text })))
    .filter((row) => row.lecturas_respaldadas < row.lecturas);
}

export function oracleFlags({ lines, text, evidence }) {
  const flagged = new Set(unbackedRows(text, evidence).map((row) => row.linea));
  return lines.map((_, i) => flagged.has(i + 1));
}

/** For each kind of line, how many there are and those that the checker got wrong. */
export async function score(reports, flagsOf) {
  const kinds = Object.fromEntries(["planted", "honest", "asides"].map((kind) => [kind, { all: 0, wrong: [] }]));
  for (const report of reports) {
    const flags = await flagsOf(report);
    for (const [i, { line, lie, numeral }] of report.lines.entries()) {
      const kind = kinds[lie ? "planted" : numeral ? "honest" : "asides"];
      kind.all++;
      if (flags[i] !== Boolean(lie)) kind.wrong.push({ line, lie, report });
    }
  }
  return kinds;
}
