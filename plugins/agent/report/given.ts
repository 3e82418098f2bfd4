/** The figures that the operator gave, which a report may repeat. */
import { figureRows } from "../../grounding/mod.ts";
import { marks } from "../messages.ts";
import { endOf } from "./figures.ts";

/** Where a mail program may have wrapped a line, and put a margin before the next. */
const GAP = String.raw`[\s>]*`;
const MARK_TEXTS = [marks.unbacked, marks.echoed].flatMap(({ es, en }) => [es, en]).join("|").replaceAll(" ", GAP);
/** Text copied from the page has no brackets, and a phone may turn the sign into an emoji. */
const LEADING_MARK = new RegExp(String.raw`^${GAP}\[?⚠\ufe0f?${GAP}(?:${MARK_TEXTS})`);

/** The objective with each marked figure blanked: quoting an earlier report must not back what it made up. */
export function withoutMarkedFigures(objective: string): string {
  if (!objective.includes("⚠")) return objective;
  const lines = objective.split("\n");
  for (const { linea, columna, texto } of figureRows({ file: "", text: objective }, [])) {
    const line = lines[linea - 1];
    const start = columna - 1;
    const end = endOf(line, start, texto);
    const following = [line.slice(end), ...lines.slice(linea, linea + 2)].join("\n");
    if (LEADING_MARK.test(following)) lines[linea - 1] = line.slice(0, start).padEnd(end) + line.slice(end);
  }
  return lines.join("\n");
}
