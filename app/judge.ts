import type { Message } from "../core/diagnostic.ts";
import type { Outcome } from "../core/engine/evaluate.ts";
import { holds, judge, type Judged, missingRelations } from "../core/judge.ts";
import { type Measure, relationsRead, scansOf } from "../core/measure/plan.ts";
import { fieldUses } from "../core/measure/uses.ts";
import type { Evidence } from "../core/store/evidence.ts";
import { messages as storeMessages } from "../core/store/messages.ts";
import { NESTED } from "../core/store/vector.ts";
import { nearest } from "../core/suggest.ts";
import type { JudgeReport } from "../report/model.ts";
import { refuseGuessedPass } from "./evidence/table/empty_rows.ts";
import { strayCellNotes } from "./evidence/table/strays.ts";
import { messages } from "./messages.ts";
import { idMeant } from "./project/naming.ts";
import { locateErrors, type Project } from "./project/project.ts";
import { judgingNotes } from "./project/warnings.ts";
import { Refusal } from "./refusal.ts";

export function measureNamed(project: Project, id: string): Measure {
  const loaded = project.measures.get(idMeant(project, id));
  if (loaded) return loaded.value;
  throw new Refusal("medida_desconocida", messages.unknownMeasure(id, project.measures.keys()));
}

/** The measures that `ids` name, in that order; with none, nothing was chosen. */
export function chooseMeasures(project: Project, ids: readonly string[]): Measure[] | undefined {
  const meant = ids.map((typed) => idMeant(project, typed));
  const repeated = ids.find((_, i) => meant.indexOf(meant[i]) < i);
  if (repeated !== undefined) throw new Refusal("uso_invalido", messages.measureAskedTwice(repeated));
  return ids.length === 0 ? undefined : ids.map((id) => measureNamed(project, id));
}

export function judgeEvidence(
  project: Project,
  evidence: Evidence,
  partial: boolean,
  chosen?: readonly Measure[],
  outcomeOf?: (measure: Measure) => Outcome,
): JudgeReport {
  for (const measure of chosen ?? []) {
    const missing = missingRelations(measure, evidence);
    if (missing.length === 0) continue;
    const [hint] = hintsFor(missing, [measure], evidence);
    throw new Refusal("medida_no_aplicable", messages.notApplicable(measure.id, missing.join(", "), hint));
  }
  const measures = chosen ?? project.catalog.measures;
  const judgement = locateErrors(project, judge({ ...project.catalog, measures }, evidence, outcomeOf));
  refuseGuessedPass(judgement, project.catalog, evidence);
  const { verdicts, unapplied, errors } = judgement;
  const missing = [...new Set(unapplied.flatMap((each) => each.missing))];
  const hints = hintsFor(missing, measures, evidence);
  if (verdicts.length + errors.length === 0) {
    const help = hints[0] ?? (missing.length > 0 ? messages.catalogReads(missing.join(", ")) : messages.emptyCatalog);
    throw new Refusal(
      "sin_medidas_aplicables",
      messages.nothingApplies([...evidence.relations.keys()].join(", "), help),
    );
  }
  hints.push(...judgingNotes(project, [...verdicts, ...errors].map(({ measure }) => measure), evidence));
  hints.push(...greenOverNothing(verdicts, evidence), ...greenOverEmptyColumns(verdicts, evidence));
  hints.push(...strayCellNotes(errors.map(({ measure }) => measure), evidence));
  const passes = holds(judgement) && (partial || unapplied.length === 0);
  return { ...judgement, kind: "judge", exitCode: errors.length > 0 ? 2 : passes ? 0 : 1, partial, hints };
}

/** A measure with no `requiere` passes a relation that has no rows, which its line alone would not show. */
function greenOverNothing(verdicts: readonly Judged[], { relations }: Evidence): Message[] {
  return [...relations.values()].filter(({ length }) => length === 0).flatMap(({ name }) => {
    const over = verdicts.filter(({ kind, measure }) =>
      kind === "green" && scansOf(measure.source).some(({ relation }) => relation === name)
    );
    return over.length === 0 ? [] : [messages.greenOverNothing(name, over.map(({ measure }) => measure.id).join(", "))];
  });
}

/** A measure that skips the rows with no value passes a table's column that came empty. In documents that is usual. */
function greenOverEmptyColumns(verdicts: readonly Judged[], { relations }: Evidence): Message[] {
  return verdicts.filter(({ kind }) => kind === "green").flatMap(({ measure }) => {
    const read = fieldUses(measure).filter(({ use, field }) => use !== "asked" && !field.includes("."));
    const empty = read.filter(({ relation, field }) => {
      const table = relations.get(relation);
      return table?.isTabular && table.length > 0 && !table.columns.has(field);
    });
    const columns = new Set(empty.map(({ relation, field }) => `${relation}.${field}`));
    return [...columns].map((column) => messages.greenOverEmptyColumn(column, measure.id));
  });
}

/** Why relations may be missing: a near name that nothing reads, or lists still nested in their parents. */
function hintsFor(missing: readonly string[], measures: readonly Measure[], evidence: Evidence): Message[] {
  const read = new Set(measures.flatMap(relationsRead));
  const unread = [...evidence.relations.keys()].filter((name) => !read.has(name));
  const nested = [...evidence.relations.values()].flatMap((table) =>
    [...table.columns.values()].filter((column) => column.mask & NESTED).map((column) => `${table.name}_${column.name}`)
  );
  return missing.flatMap((relation) => {
    if (nested.some((prefix) => relation.startsWith(prefix))) return [storeMessages.reshapingFlags()];
    const near = nearest(relation, unread);
    return near === undefined ? [] : [messages.nearRelation(relation, near)];
  });
}
