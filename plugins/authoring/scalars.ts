import type { Context } from "../../app/plugin/plugin.ts";
import { arityText, type ScalarFunction } from "../../core/scalars/function.ts";
import { compareText } from "../../core/value.ts";
import { AGGREGATES, COMPARATORS } from "../../core/vocabulary.ts";
import { spelled } from "../../dsl/keywords.ts";
import { functionName } from "../../dsl/measure/english.ts";
import { joined, listed } from "../../report/messages.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { scalarWords as words } from "./messages.ts";

export async function listScalars(_: unknown, context: Context): Promise<Notice> {
  const { language, unrun } = await context.workspaceFor(".");
  const { headings } = words;
  const functions = [...language.scalars.values()].sort((a, b) => compareText(a.name, b.name));
  const lines: TextLine[] = [
    headings.scalars,
    ...functions.flatMap(scalarLines),
    "",
    joined(headings.comparators, COMPARATORS.join(" "), " ", spelled("operator", "en")),
    joined(headings.logic, listed(["y", "o", "no"].map((word) => spelled("operator", word)), " ")),
    joined(headings.aggregates, listed(AGGREGATES.map((word) => spelled("value", word)), " ")),
    joined(
      headings.operators,
      listed(["de", "unir", "donde", "sin", "agrupar", "resumen"].map((word) => spelled("clause", word)), " "),
    ),
  ];
  if (unrun) lines.push("", { tone: "warning", text: words.scalarsNotListed(unrun) });
  return { kind: "notice", exitCode: 0, lines };
}

function scalarLines({ name, about, unit, argumentUnits, fewestArguments, mostArguments }: ScalarFunction): TextLine[] {
  const units = (argumentUnits ? ` (${argumentUnits.join(", ")})` : "") + (unit ? ` → ${unit}` : "");
  const heading = joined("  ", functionName(name), `/${arityText(fewestArguments, mostArguments)}${units}`);
  return about ? [heading, joined("      ", about)] : [heading];
}
