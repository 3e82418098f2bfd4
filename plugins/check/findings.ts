/** A decision as one list, worst first. */
import { standsRed, witnessesOf } from "../../app/verdict/decide.ts";
import type { Decision, Notes, Row } from "../../app/verdict/model.ts";
import { CATALOG } from "../../catalogs/check/embedded.ts";
import type { Judged } from "../../core/judge.ts";

export interface Finding {
  readonly verdict: Judged;
  readonly notes: Notes;
  readonly row: Row;
  readonly weight: "fails" | "unjudged" | "shadowed" | "advice";
  /** "" for what has no place. */
  readonly file: string;
}

const WEIGHTS: ReadonlyArray<Finding["weight"]> = ["fails", "unjudged", "shadowed", "advice"];

export function findingsOf(decision: Decision): Finding[] {
  const findings = witnessesOf(decision).map((witness): Finding => {
    const { verdict, notes, row } = witness;
    const ifItStands = notes.red === "unjudged" ? "unjudged" : "fails";
    const weight = decision.advice.includes(verdict) ? "advice" : standsRed(verdict) ? ifItStands : "shadowed";
    return { ...witness, weight, file: String(row.archivo ?? "") };
  });
  const stages: ReadonlyArray<string | undefined> = [...CATALOG.stages, undefined];
  const rank = ({ weight, notes }: Finding): number =>
    WEIGHTS.indexOf(weight) * stages.length + stages.indexOf(notes.stage);
  return findings.sort((a, b) => rank(a) - rank(b));
}

export function stands({ weight }: Finding): boolean {
  return weight === "fails" || weight === "unjudged";
}

/** Those by which it can be accepted. A built-in measure with no rule, such as a failing test's, cannot be. */
export function namesOf({ verdict: { measure }, notes }: Finding): string[] {
  if (notes.isFixed) return [];
  return notes.rule ? [notes.rule, measure.id] : notes.stage ? [] : [measure.id];
}
