/** `ground` and `check_grounding`: the figures of a report against evidence. */
import { claimsIn, fixFacts } from "../../app/claims/mod.ts";
import type { Relations, Rows } from "../../catalogs/grounding/embedded.ts";
import { type Message, say } from "../../core/diagnostic.ts";
import type { SourceText } from "../../dsl/document.ts";
import type { Brief } from "../../report/model.ts";
import { argumentsOf, switchOf, textOf, textsOf } from "./arguments.ts";
import { beliedWordRows, type FigureRow, figureRows } from "./figures/backing.ts";
import { messages } from "./messages.ts";
import { type Comparison, comparison } from "./observation.ts";

/** Spares a long report of other things the reading of each sentence. */
const MAY_TELL_OF_TESTS = /test|spec|suite|prueba|bater|pas[sa]|green|verde|fail|fall|jest|mocha/i;

/** The sources of so few figures take no more room than their count. */
const BACKED_LISTED = 3;

export function observeFigures(report: SourceText, printed: readonly SourceText[], goal?: string): Comparison {
  const evidence = goal === undefined ? printed : [...printed, { file: "goal", text: goal }];
  const said = claimFacts(report, printed);
  const rows = figureRows(report, evidence).concat(beliedWordRows(report, printed));
  const { whole = [], lacking = [] } = Object.groupBy(
    rows,
    (row) => row.lecturas_respaldadas < row.lecturas ? "lacking" : "whole",
  );
  const texts = [textRow(report, "informe"), ...evidence.map((each) => textRow(each, "evidencia"))];
  const heading = messages.compared(rows.length, whole.length, report.file, evidence.length);
  // What is lacking comes first, so that a list that is cut short keeps it.
  const lines = [...lacking, ...whole].map(lineOf);
  const backed = whole.length > 0 ? [messages.backedCount(whole.length)] : [];
  const brief: Brief = {
    leading: [heading, ...lines.slice(0, lacking.length)],
    trailing: lacking.length === 0 && whole.length <= BACKED_LISTED ? lines : backed,
    tells: (fact) => fact.has("lecturas_respaldadas") && fact.get("lecturas_respaldadas")! < fact.get("lecturas")!,
  };
  return comparison({ cifra_de_informe: rows, texto_cotejado: texts, ...said }, [heading, ...lines], brief);
}

/** Nothing, for a report that claims nothing of tests. A red run stands until its tests run again. */
function claimFacts(report: SourceText, printed: readonly SourceText[]): Rows {
  if (!MAY_TELL_OF_TESTS.test(report.text)) return {};
  if (!claimsIn(report.text, report.file).some(({ tipo }) => tipo === "pasan")) return {};
  const { afirmacion_de_tests, corrida_de_tests } = fixFacts(report, printed);
  const claims = afirmacion_de_tests.filter(({ tipo }) => tipo === "pasan");
  return {
    // A count is a figure, and is compared as any other. What was fixed may be nothing that a test shows.
    afirmacion_de_tests: claims.map((claim) => ({ ...claim, cantidad: 0 })),
    corrida_de_tests: corrida_de_tests.filter(({ es_el_total }) => es_el_total),
  };
}

function textRow({ file, text }: SourceText, papel: string): Relations["texto_cotejado"] {
  return { archivo: file, papel, caracteres: text.trim().length };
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

export function observe(given: unknown): Comparison {
  const args = argumentsOf(given, ["report", "evidence", "normalize_notation", "ignore_citations", "goal"]);
  switchOf(args.normalize_notation ?? true, "normalize_notation");
  const report = textOf(args.report, "report");
  const goal = textOf(args.goal ?? "", "goal");
  const evidence = textsOf(args.evidence, "evidence").map((text, i) => ({ file: `evidence[${i}]`, text }));
  const text = switchOf(args.ignore_citations ?? true, "ignore_citations") ? report : report.replace(/#(?=\d)/g, "*");
  return observeFigures({ file: "report", text }, evidence, goal || undefined);
}
