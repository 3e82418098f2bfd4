/** The witnesses of the checks, counted as ccdd-gate counts violations. */
import { witnessRows } from "../../app/verdict/facts.ts";
import { isForgiven, type Judged } from "../../core/judge.ts";
import { ANSWERED, CHECKS } from "./checks.ts";

export interface Violation {
  readonly key: string;
  readonly round: number;
  readonly measure: string;
  readonly check: string;
  readonly hard: boolean;
  readonly detail: string;
}

/** A project's replacement for a check may have witnesses that name no case. No budget can bear those. */
export function namesCases(verdict: Judged): boolean {
  return verdict.kind === "red" && verdict.witnesses.length > 0 &&
    witnessRows(verdict).every(({ caso, intento }) => typeof caso === "string" && typeof intento === "number");
}

export function violationsOf(verdicts: readonly Judged[]): Violation[] {
  return [...CHECKS].flatMap(([measure, { name, isHard, countsOnce, fields }]) => {
    const verdict = verdicts.find((each) => each.measure.id === measure);
    // A shadow on unanswered cases lets the budget bear them, and still does not pass them.
    if (!verdict || !namesCases(verdict) || (isForgiven(verdict) && measure !== ANSWERED)) return [];
    const groups = Map.groupBy(witnessRows(verdict), (row, i) => countsOnce ? `${row.intento} ${row.caso}` : i);
    return [...groups.values()].map((rows) => ({
      key: rows[0].caso as string,
      round: rows[0].intento as number,
      measure,
      check: name,
      hard: isHard,
      detail: rows.map((row) => fields.map((field) => `${field}=${row[field]}`).join(" ")).join("; "),
    }));
  });
}
