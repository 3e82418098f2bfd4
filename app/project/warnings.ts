/** Remarks on a project's own measures that change no verdict. */
import type { Diagnostic, Message } from "../../core/diagnostic.ts";
import { canonicalForm, formFor } from "../../core/english/measure.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { fieldUses, readsToday } from "../../core/measure/uses.ts";
import { warningsOf } from "../../core/measure/warnings.ts";
import { nodeAt } from "../../core/mutation/tree.ts";
import type { Evidence } from "../../core/store/evidence.ts";
import { nearPath } from "../../core/store/near_path.ts";
import { located } from "../../dsl/document.ts";
import type { Loaded } from "../../dsl/load.ts";
import { printExpression } from "../../dsl/measure/print_expression.ts";
import { joined } from "../../report/messages.ts";
import { messages } from "./messages.ts";
import type { Project } from "./project.ts";

export function measureWarnings({ value, document }: Loaded<Measure>): Diagnostic[] {
  const written = (path: string): string => printExpression(nodeAt(value.tree, path), document.surface);
  return warningsOf(value, written).map((warning) => located(document, warning, value.tree));
}

/** The same warnings a line each, and what only the evidence shows: the day taken for today, and likely slips. */
export function judgingNotes(project: Project, judged: readonly Measure[], evidence: Evidence): Message[] {
  const own = project.ownMeasures.filter(({ value }) =>
    judged.includes(value) || judged.includes(canonicalForm(value))
  );
  const warnings = own.flatMap(measureWarnings).map(({ file, span, message, help }) =>
    joined(`${file}:${span?.line ?? 1}: `, message, "; ", help ?? "")
  );
  const slips = own.flatMap(({ value }) => unseenKeys(formFor(value, evidence), evidence));
  const day = evidence.today !== undefined && judged.some(readsToday) ? [messages.todayIs(evidence.today)] : [];
  return [...warnings, ...slips, ...day];
}

/** A misspelt key is in no row, which `has` and `or_else` take in silence. */
function unseenKeys(measure: Measure, evidence: Evidence): Message[] {
  const asked = fieldUses(measure).filter(({ use }) => use === "asked");
  return [...Map.groupBy(asked, ({ relation, field }) => `${relation} ${field}`).values()].flatMap(
    ([{ relation, field }]) => {
      const table = evidence.relations.get(relation);
      const near = table && field.includes(".") ? nearPath(table, field) : undefined;
      return near === undefined ? [] : messages.keyInNoRow(measure.id, relation, field, near);
    },
  );
}
