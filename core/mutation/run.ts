import type { Case } from "../corpus/case.ts";
import type { Trial } from "../corpus/acceptance.ts";
import { collecting } from "../diagnostic.ts";
import { evaluate, type Verdict } from "../engine/evaluate.ts";
import { compileMeasure } from "../measure/compile.ts";
import type { Language } from "../measure/expression.ts";
import type { Measure } from "../measure/plan.ts";
import type { Evidence } from "../store/evidence.ts";
import { keyOf } from "../value.ts";
import { namedMutants } from "./named.ts";
import { structuralMutants } from "./structural.ts";
import { Subject } from "./subject.ts";
import type { Mutant } from "./tree.ts";
import { sameWitnesses } from "./witnesses.ts";

/** What one case notices of one mutant. */
export interface Detection extends Difference {
  readonly case: Case;
}

export interface Difference {
  readonly flipsVerdict: boolean;
  readonly changesValue: boolean;
  readonly changesWitnesses: boolean;
  /** The mutant did not load, or raised. */
  readonly rejected: boolean;
}

export interface TestedMutant extends Mutant {
  readonly measure: Measure;
  readonly detections: readonly Detection[];
}

export function mutantsOf(measure: Measure): Mutant[] {
  return [...namedMutants(new Subject(measure)), ...structuralMutants(measure)];
}

export function changesBehaviour(detection: Difference): boolean {
  return detection.flipsVerdict || detection.changesValue || detection.changesWitnesses;
}

export function kills(detection: Difference): boolean {
  return detection.rejected || changesBehaviour(detection);
}

export function survives(mutant: TestedMutant): boolean {
  return !mutant.detections.some(kills);
}

/** Every mutant against every case whose colour its measure gets right. A measure with no such case has no mutants. */
export function testMutants(trials: readonly Trial[], language: Language, mutate = mutantsOf): TestedMutant[] {
  const baselines = new Map<Measure, [Case, Verdict][]>();
  for (const { case: each, measure, outcome } of trials) {
    if (!measure || !outcome || outcome.kind === "error") continue;
    if ((outcome.kind === "green") !== (each.expected === "green")) continue;
    if (!baselines.has(measure)) baselines.set(measure, []);
    baselines.get(measure)!.push([each, outcome]);
  }
  return [...baselines].flatMap(([measure, cases]) =>
    mutate(measure).map((mutant) => {
      const compiled = collecting([], () => compileMeasure(mutant.tree, language));
      return {
        ...mutant,
        measure,
        detections: cases.map(([each, baseline]) => ({ case: each, ...detect(compiled, each.evidence, baseline) })),
      };
    })
  );
}

export function detect(mutant: Measure | undefined, evidence: Evidence, baseline: Verdict): Difference {
  const outcome = mutant && evaluate(mutant, evidence);
  if (!outcome || outcome.kind === "error") {
    return { flipsVerdict: false, changesValue: false, changesWitnesses: false, rejected: true };
  }
  return {
    flipsVerdict: (outcome.kind === "green") !== (baseline.kind === "green"),
    changesValue: keyOf(outcome.value) !== keyOf(baseline.value),
    changesWitnesses: !sameWitnesses(outcome.witnesses, baseline.witnesses),
    rejected: false,
  };
}
