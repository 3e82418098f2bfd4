/** Puts the measures' objections in the report itself, so that they travel with it. */
import type { Decision, Row } from "../../../app/verdict/model.ts";
import type { Rows } from "../../../catalogs/agent/embedded.ts";
import type { Lang, Message } from "../../../core/diagnostic.ts";
import { figureRows, markJudgments } from "../../grounding/mod.ts";
import type { ReportFigure } from "../events.ts";
import { oneLine } from "../loose.ts";
import { marks } from "../messages.ts";
import type { Draft } from "./draft.ts";
import { endOf, figuresOf } from "./figures.ts";
import { objections, witnessesTagged } from "./verdict.ts";

const CLAIM_TAGS = ["belied", "untested", "stale", "other_agents", "credited_tool", "blamed_tool"];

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
  const { juicios } = markJudgments({ report: text, judgments }, lang);
  for (const line of new Set(juicios.map(({ linea }) => linea).filter(Boolean))) {
    lines[line - 1] = endingWith(lines[line - 1], ` [⚠ ${marks.judgment[lang]}]`);
  }
  for (const line of new Set(beliedClaims(verdict).map(({ linea }) => Number(linea)))) {
    if (lines[line - 1] !== undefined) lines[line - 1] = endingWith(lines[line - 1], ` [⚠ ${marks.belied[lang]}]`);
  }
  const listed = judgments.filter((judgment) => addsNoFigure(judgment, figures));
  const judged = markJudgments({ report: text, judgments: listed }, lang).informe.slice(text.length).trim();
  const notes = notesOn(verdict, facts).map((note) => `> ${note[lang]}`).join("\n");
  return { text: [closed(lines.join("\n")), judged, notes].filter(Boolean).join("\n\n"), figures };
}

/** The note quotes a judgment with no marks, so it may only hold figures that the report has and that needed none. */
function addsNoFigure(judgment: string, figures: readonly ReportFigure[]): boolean {
  const sound = figures.filter(({ standing }) => standing === "backed" || standing === "given");
  return figureRows({ file: "", text: judgment }, []).every(({ texto }) => sound.some(({ text }) => text === texto));
}

/** In a table's row it goes inside the last cell, since Markdown drops whatever follows that. */
function endingWith(line: string, mark: string): string {
  const rowEnd = line.search(/\s*(?<!\\)\|\s*$/);
  return rowEnd < 0 ? line + mark : line.slice(0, rowEnd) + mark + line.slice(rowEnd);
}

function notesOn(verdict: Decision, facts: Rows): Message[] {
  const failing = objections(verdict);
  if (failing.length === 0) return [];
  const sums = witnessesTagged(verdict, "arithmetic").map(({ etiqueta, calculado, afirmado }) =>
    marks.falseSum(asText(etiqueta, 80), String(afirmado), String(calculado))
  );
  const claims = [...new Set(beliedClaims(verdict).map(({ texto }) => asText(texto, 160)))].map(marks.beliedClaim);
  const isOfRuns = ["belied", "unsaid"].some((tag) => witnessesTagged(verdict, tag).length > 0);
  const runs = isOfRuns ? facts.corrida_impresa ?? [] : [];
  const lastRuns = runs.filter(({ vigente }) => vigente).map((run) => marks.lastRun(asText(run.renglon_fuente, 160)));
  const edited = new Set(witnessesTagged(verdict, "stale").map(({ editado }) => asText(editado, 160)));
  return [marks.unverified(failing.join(", ")), ...sums, ...claims, ...lastRuns, ...[...edited].map(marks.editedSince)];
}

function beliedClaims(verdict: Decision): Row[] {
  return CLAIM_TAGS.flatMap((tag) => witnessesTagged(verdict, tag));
}

function asText(value: Row[string], most: number): string {
  return oneLine(String(value), most).replace(/[\\`*_[\]<>]/g, "\\$&");
}

/** An HTML comment left open would hide the notes from a reader of Markdown. */
function closed(text: string): string {
  return text.lastIndexOf("<!--") > text.lastIndexOf("-->") ? `${text} -->` : text;
}
