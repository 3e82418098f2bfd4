/** Evidence from a tool's call or the project's sources, under one measure or the whole catalog. */
import { givenEvidence } from "../../app/evidence/given.ts";
import { EVIDENCE } from "../../app/evidence/input.ts";
import type { ReadEvidence } from "../../app/evidence/read.ts";
import { refuseGuessedPass } from "../../app/evidence/table/empty_rows.ts";
import { chooseMeasures, judgeEvidence, measureNamed } from "../../app/judge.ts";
import { verdictAnswer } from "../../app/plugin/answer.ts";
import type { Answer, Context } from "../../app/plugin/plugin.ts";
import { named } from "../../app/project/naming.ts";
import { inMeasure, type Project } from "../../app/project/project.ts";
import { CodedFault, refusing } from "../../app/refusal.ts";
import { today } from "../../app/system/clock.ts";
import { diagnosticsOf, type Lang, type Message } from "../../core/diagnostic.ts";
import { evaluate } from "../../core/engine/evaluate.ts";
import { originsAt } from "../../core/engine/frame.ts";
import { withEnglishFields } from "../../core/english/faults.ts";
import { formFor } from "../../core/english/measure.ts";
import { holds, judge, type Judged } from "../../core/judge.ts";
import { fieldsRead, type Measure, relationsRead } from "../../core/measure/plan.ts";
import { type Evidence, evidenceFrom } from "../../core/store/evidence.ts";
import type { JsonObject } from "../../core/value.ts";
import { loadMeasure } from "../../dsl/load.ts";
import { messages } from "./messages.ts";

export type GivenMeasure = { readonly id: string } | { readonly texto: string };

export function givenMeasure(given: GivenMeasure, project: Project): Measure {
  if ("id" in given) return measureNamed(project, given.id);
  try {
    return named(
      loadMeasure({ file: "medida.oracle", text: given.texto }, project.macros, project.language).value,
      project,
    );
  } catch (error) {
    throw new CodedFault("MEDIDA_INVALIDA", diagnosticsOf(error));
  }
}

export function evidenceIn(holder: JsonObject, { language }: Project): Evidence {
  return refusing("evidencia_invalida", () => evidenceFrom(holder.get("evidencia")!, language.limits, today()));
}

async function evidenceFor(
  exact: JsonObject,
  judged: readonly Measure[] | undefined,
  project: Project,
  context: Context,
): Promise<ReadEvidence> {
  if (exact.get("evidencia")) return { evidence: evidenceIn(exact, project), notes: [] };
  if (project.config.sources.length === 0) throw new CodedFault("ARGUMENTOS_INVALIDOS", messages.noEvidenceGiven());
  return await givenEvidence(context.given(EVIDENCE), project, context, judged);
}

/** With the file and line of each witness's rows, where they were read from files. */
function locatedAnswer(verdict: Judged, lang: Lang): Answer {
  const answer = verdictAnswer(verdict, lang);
  const places = (answer.testigos as unknown[]).map((_, row) =>
    Object.fromEntries(
      [...originsAt(verdict.witnesses, row)].map(([alias, { file, line }]) => [alias, { archivo: file, linea: line }]),
    )
  );
  return places.some((each) => Object.keys(each).length > 0) ? { ...answer, origenes: places } : answer;
}

export async function evaluation(given: GivenMeasure, exact: JsonObject, context: Context): Promise<Answer> {
  const isStored = "id" in given;
  const project = await context.project(isStored ? { onlyMeasures: [given.id] } : undefined);
  const measure = givenMeasure(given, project);
  const { evidence, notes } = await evidenceFor(exact, [measure], project, context);
  const form = formFor(measure, evidence);
  const outcome = evaluate(form, evidence);
  if (outcome.kind === "error") {
    const diagnostic = withEnglishFields(form, outcome.diagnostic);
    throw new CodedFault("EVALUACION_FALLIDA", isStored ? inMeasure(project, measure, diagnostic) : diagnostic);
  }
  const shadow = isStored ? project.catalog.shadows.get(measure.id) : undefined;
  return {
    medida: measure.id,
    ...locatedAnswer({ ...outcome, measure, shadow }, context.lang),
    alcance_derivado: unreadFields(measure, project).map((line) => line[context.lang]),
    advertencias: notes.map((note) => note[context.lang]),
  };
}

function unreadFields(measure: Measure, { declarations }: Project): Message[] {
  return relationsRead(measure).flatMap((relation) => {
    const declared = declarations.get(relation)?.fields.map(({ name }) => name);
    if (!declared) return messages.undeclared(relation);
    const read = fieldsRead(measure).filter((each) => each.relation === relation).map(({ field }) => field);
    const unread = new Set(declared.filter((name) => !read.includes(name)));
    return unread.size > 0 ? messages.unread(relation, [...unread].join(", ")) : [];
  });
}

export async function judgement(ids: string[] | undefined, exact: JsonObject, context: Context): Promise<Answer> {
  const { lang } = context;
  const project = await context.project(ids && { onlyMeasures: ids });
  const chosen = ids && chooseMeasures(project, ids);
  const { evidence, notes } = await evidenceFor(exact, chosen, project, context);
  const judged = ids ? judgeEvidence(project, evidence, false, chosen) : judge(project.catalog, evidence);
  if (!ids) refuseGuessedPass(judged, project.catalog, evidence);
  const { verdicts, unapplied, errors } = judged;
  return {
    ok: holds(judged) && unapplied.length === 0,
    medidas: verdicts.map((verdict) => ({ id: verdict.measure.id, ...locatedAnswer(verdict, lang) })),
    no_aplicadas: unapplied.map(({ measure, missing }) => ({ id: measure.id, faltan: missing })),
    no_juzgaron: errors.map(({ measure, diagnostic }) => ({ id: measure.id, motivo: diagnostic.message[lang] })),
    advertencias: [...verdicts.length + errors.length === 0 ? [messages.nothingApplies] : [], ...notes].map((note) =>
      note[lang]
    ),
  };
}
