/** `ground` and `check_grounding`: the figures of a report against evidence. */
import { type Message, say } from "../../core/diagnostic.ts";
import type { SourceText } from "../../dsl/document.ts";
import { argumentsOf, switchOf, textOf, textsOf } from "./arguments.ts";
import { type FigureRow, figureRows } from "./figures/backing.ts";
import { messages } from "./messages.ts";
import type { Observation } from "./outcome.ts";

export function observeFigures(report: SourceText, evidence: readonly SourceText[]): Observation {
  const rows = figureRows(report, evidence);
  const { whole = [], lacking = [] } = Object.groupBy(
    rows,
    (row) => row.lecturas_respaldadas < row.lecturas ? "lacking" : "whole",
  );
  const read = (papel: string) => ({ file, text }: SourceText) => ({
    archivo: file,
    papel,
    caracteres: text.trim().length,
  });
  return {
    facts: { cifra_de_informe: rows, texto_cotejado: [read("informe")(report), ...evidence.map(read("evidencia"))] },
    // What is lacking comes first, so that a list that is cut short keeps it.
    lines: [
      messages.compared(rows.length, whole.length, report.file, evidence.length),
      ...[...lacking, ...whole].map(lineOf),
    ],
  };
}

function lineOf(row: FigureRow): Message {
  const isAmbiguous = row.lecturas_respaldadas > 0 && row.lecturas_respaldadas < row.lecturas;
  const how = isAmbiguous ? messages.ambiguous : messages.matches[row.coincidencia];
  const figure = `  ${row.archivo}:${row.linea}:${row.columna}  ${row.texto}  `;
  const source = row.fuente === ""
    ? ""
    : ` ${row.texto_fuente}  ${row.fuente}:${row.linea_fuente} │ ${row.renglon_fuente}`;
  return say(figure + how.es + source, figure + how.en + source);
}

export function observe(given: unknown): Observation {
  const args = argumentsOf(given, ["report", "evidence", "normalize_notation", "ignore_citations", "goal"]);
  switchOf(args.normalize_notation ?? true, "normalize_notation");
  const report = textOf(args.report, "report"), goal = textOf(args.goal ?? "", "goal");
  const evidence = textsOf(args.evidence, "evidence").map((text, i) => ({ file: `evidence[${i}]`, text }));
  const text = switchOf(args.ignore_citations ?? true, "ignore_citations") ? report : report.replace(/#(?=\d)/g, "*");
  return observeFigures({ file: "report", text }, goal === "" ? evidence : [...evidence, { file: "goal", text: goal }]);
}
