/** Where each figure of a report is, and the line of output that backs it. */
import type { Relations, Rows } from "../../../catalogs/agent/embedded.ts";
import type { ReportFigure } from "../events.ts";

type Sighted = Relations["cifra_de_informe"];

/** `lines` are the draft's, with no marks yet. */
export function figuresOf(lines: readonly string[], facts: Rows): ReportFigure[] {
  const printings = new Map(facts.cifra_impresa?.map((row) => [`${row.linea}:${row.columna}`, row]));
  return (facts.cifra_de_informe ?? []).map((row) => {
    const start = row.columna - 1;
    return {
      text: row.texto,
      line: row.linea,
      column: row.columna,
      length: endOf(lines[row.linea - 1] ?? "", start, row.texto) - start,
      standing: standingOf(row, printings.get(`${row.linea}:${row.columna}`)),
      ...sourceOf(row),
    };
  });
}

function standingOf(row: Sighted, printing?: Relations["cifra_impresa"]): ReportFigure["standing"] {
  if (row.lecturas_respaldadas < row.lecturas) return "unbacked";
  if (printing?.limpias === 0 && printing.en_objetivo) return "given";
  if (printing?.limpias === 0 && printing.ecos > 0) return "echoed";
  return "backed";
}

/** The ledger names an output `tool#action`. The objective is no output. */
function sourceOf({ fuente, linea_fuente, renglon_fuente }: Sighted): Pick<ReportFigure, "source"> {
  const [, tool, action] = /^(.*)#(\d+)$/.exec(fuente) ?? [];
  return tool ? { source: { tool, action: Number(action), line: linea_fuente, text: renglon_fuente } } : {};
}

/** The figure's text comes without the emphasis that may lie inside it. */
export function endOf(line: string, start: number, figure: string): number {
  let end = start;
  for (let left = figure.length; left > 0 && end < line.length; end++) left -= Number(!"*`".includes(line[end]));
  return end;
}
