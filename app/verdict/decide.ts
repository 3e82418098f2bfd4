/** The one way from an observation to a verdict and an exit code, for the terminal, a hook and a server alike. */
import type { Message } from "../../core/diagnostic.ts";
import { isForgiven, judge, type Judged, type Judgement, objections } from "../../core/judge.ts";
import { catalogOf, locateErrors, type Project } from "../project/project.ts";
import { type Measure, relationsRead } from "../../core/measure/plan.ts";
import { checkDeclared } from "./declared.ts";
import { evidenceOf, witnessRows } from "./facts.ts";
import { chooseMeasures } from "./measures.ts";
import { messages } from "./messages.ts";
import type { Decision, FailedStage, Notes, Observation, Row } from "./model.ts";
import { nextStep } from "./notes.ts";

/** The exit codes, in the words of ccdd-gate. */
export const VERDICT_WORDS = ["PASS", "FAIL", "INVALID"] as const;

/** With nothing judged, it is not green. */
export function decide(observation: Observation, project?: Project): Decision {
  const { catalog, facts, failing = [] } = observation;
  checkDeclared(facts, catalog);
  const chosen = chooseMeasures(observation, project);
  const measures = new Map(chosen.measures.map((each) => [each.value.id, each]));
  const notes = new Map(chosen.measures.map((each) => [each.value.id, each.notes]));
  const shadows = new Map([...project?.config.shadows ?? []].filter(([id]) => !notes.get(id)?.isFixed));
  const all = judge(catalogOf(chosen.measures, new Set(), shadows), evidenceOf(facts, project?.language.limits));

  const isAdvice = ({ measure }: Judged): boolean => {
    const { red, severity = "" } = notes.get(measure.id)!;
    return red === "warns" && !failing.includes(severity);
  };
  const raised = locateErrors({ measures }, all).errors;
  const verdicts = all.verdicts.filter((each) => !isAdvice(each));
  const judgement = { verdicts, errors: [...chosen.errors, ...raised], unapplied: [] };
  const failedStages = failedStagesOf(judgement, notes, observation);
  const decision: Decision = {
    ...judgement,
    kind: "judge",
    exitCode: failedStages.at(0)?.exitCode ?? (verdicts.length > 0 ? 0 : 1),
    partial: true,
    hints: [...observation.hints ?? [], ...chosen.hints, ...nextSteps(verdicts, notes)],
    advice: all.verdicts.filter(isAdvice),
    failedStages,
    setAside: chosen.hints,
    notes,
  };
  const fields = Object.fromEntries([...notes].flatMap(([id, { show }]) => show ? [[id, show]] : []));
  return { ...decision, sensed: { fields, ...observation.tell?.(decision) } };
}

function failedStagesOf(
  judgement: Judgement,
  notes: ReadonlyMap<string, Notes>,
  { catalog, isOfTerms, isCutShort, failing = [], ofTheHarness = [] }: Observation,
): FailedStage[] {
  const against = objections(judgement).map(({ id }) => id);
  const raised = judgement.errors.map(({ measure }) => measure.id);
  const isFailing = (id: string): boolean => notes.get(id)!.tags.some((tag) => failing.includes(tag));
  const isHindrance = (measure: Measure): boolean =>
    notes.get(measure.id)?.red === "unjudged" || relationsRead(measure).every((name) => ofTheHarness.includes(name));
  const hindered = objections(judgement, ["red"]).filter(isHindrance).map(({ id }) => id).filter((id) =>
    !isFailing(id)
  );
  const invalid = isOfTerms ? [] : against.filter((id) => notes.get(id)?.red === "invalid");
  return [...catalog.stages, undefined].flatMap((stage) => {
    const measures = against.filter((id) => (notes.get(id)?.stage ?? catalog.defaultStage) === stage);
    const isUnjudged = isCutShort || measures.some((id) => [...raised, ...hindered, ...invalid].includes(id));
    return measures.length === 0 ? [] : [{ stage, measures, exitCode: isUnjudged ? 2 : 1 }];
  });
}

function nextSteps(verdicts: readonly Judged[], notes: ReadonlyMap<string, Notes>): Message[] {
  const commands = verdicts.filter(standsRed).flatMap((verdict) =>
    nextStep(notes.get(verdict.measure.id)!, witnessRows(verdict, 1)[0] ?? {}) ?? []
  );
  return [...new Set(commands)].map(messages.next);
}

/** It is red, and no shadow forgives it. */
export function standsRed(verdict: Judged): boolean {
  return verdict.kind === "red" && !isForgiven(verdict);
}

export interface Witness {
  readonly verdict: Judged;
  readonly notes: Notes;
  readonly row: Row;
}

/** Each row that made a measure red, in shadow or not, and then each row of advice. */
export function witnessesOf({ verdicts, advice, notes }: Decision): Witness[] {
  return [...verdicts, ...advice].filter(({ kind }) => kind === "red").flatMap((verdict) =>
    witnessRows(verdict).map((row) => ({ verdict, notes: notes.get(verdict.measure.id)!, row }))
  );
}
