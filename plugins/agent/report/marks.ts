/** Puts the measures' objections in the report itself, so that they travel with it. */
import type { Decision } from "../../../app/verdict/model.ts";
import type { Rows } from "../../../catalogs/agent/embedded.ts";
import type { Lang, Message } from "../../../core/diagnostic.ts";
import { markJudgments } from "../../grounding/mod.ts";
import type { ReportFigure } from "../events.ts";
import { oneLine } from "../loose.ts";
import { marks } from "../messages.ts";
import type { Draft } from "./draft.ts";
import { endOf, figuresOf } from "./figures.ts";
import { objections, witnessesTagged } from "./verdict.ts";

export interface MarkedReport {
  readonly text: string;
  readonly figures: readonly ReportFigure[];
}

export function markedReport({ text, judgments }: Draft, facts: Rows, verdict: Decision, lang: Lang): MarkedReport {
  const lines = text.split("\n");
  let figures = figuresOf(lines, facts);
  const flagged = (["unbacked", "echoed"] as const)
    .flatMap((tag) => witnessesTagged(verdict, tag).map((row) => ({ row, mark: marks[tag] })))
    .filter(({ row }) => lines[Number(row.linea) - 1] !== undefined);
  // From the right, so that one mark does not move the next.
  for (const { row, mark } of flagged.sort((a, b) => Number(b.row.columna) - Number(a.row.columna))) {
    const at = Number(row.linea) - 1;
    const end = endOf(lines[at], Number(row.columna) - 1, String(row.texto));
    const inserted = ` [⚠ ${mark[lang]}]`;
    lines[at] = lines[at].slice(0, end) + inserted + lines[at].slice(end);
    figures = figures.map((each) =>
      each.line === at + 1 && each.column > end ? { ...each, column: each.column + inserted.length } : each
    );
  }
  const { juicios, informe } = markJudgments({ report: text, judgments }, lang);
  for (const line of new Set(juicios.map(({ linea }) => linea).filter(Boolean))) {
    lines[line - 1] = endingWith(lines[line - 1], ` [⚠ ${marks.judgment[lang]}]`);
  }
  const judged = informe.slice(text.length).trim();
  const notes = notesOn(verdict).map((note) => `> ${note[lang]}`).join("\n");
  return { text: [closed(lines.join("\n")), judged, notes].filter(Boolean).join("\n\n"), figures };
}

/** In a table's row it goes inside the last cell, since Markdown drops whatever follows that. */
function endingWith(line: string, mark: string): string {
  const rowEnd = line.search(/\s*(?<!\\)\|\s*$/);
  return rowEnd < 0 ? line + mark : line.slice(0, rowEnd) + mark + line.slice(rowEnd);
}

function notesOn(verdict: Decision): Message[] {
  const failing = objections(verdict);
  if (failing.length === 0) return [];
  const sums = witnessesTagged(verdict, "arithmetic").map(({ etiqueta, calculado, afirmado }) =>
    marks.falseSum(oneLine(String(etiqueta), 80).replace(/[\\`*_[\]<>]/g, "\\$&"), String(afirmado), String(calculado))
  );
  return [marks.unverified(failing.join(", ")), ...sums];
}

/** An HTML comment left open would hide the notes from a reader of Markdown. */
function closed(text: string): string {
  return text.lastIndexOf("<!--") > text.lastIndexOf("-->") ? `${text} -->` : text;
}
