/** The pure layers, wired for tests that run with no permission. */
import { standardMacros } from "../../app/project/embedded.ts";
import { evaluate } from "../../core/engine/evaluate.ts";
import { factsAt } from "../../core/engine/frame.ts";
import { writeJson } from "../../core/json/write.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import { compileMeasure } from "../../core/measure/compile.ts";
import { BUILT_IN_SCALARS } from "../../core/scalars/built_in.ts";
import { evidenceFrom } from "../../core/store/evidence.ts";
import { NAIVE_TODAY } from "./naive.ts";

export const LANGUAGE = { scalars: BUILT_IN_SCALARS, limits: DEFAULT_LIMITS };
export const MACROS = standardMacros();

export function engineOutcome(tree, evidence, limits = DEFAULT_LIMITS) {
  const outcome = evaluate(compileMeasure(tree, LANGUAGE), evidenceFrom(evidence, limits, NAIVE_TODAY));
  if (outcome.kind === "error") return outcome;
  return {
    ...outcome,
    witnesses: Array.from({ length: outcome.witnesses.length }, (_, row) => factsAt(outcome.witnesses, row)),
  };
}

/** Everything observable of an outcome, as text in which `1` and `1.0`, and key order, differ. */
export function outcomeText({ kind, value, witnesses }) {
  return kind === "error" ? kind : writeJson([kind, value, witnesses]);
}

export function measureText(clauses, summary = "contar(1)", requires = []) {
  const body = [
    ...clauses,
    `resumen ${summary}`,
    "umbral <= 0 segun contrato",
    ...requires.map((entry) => `requiere ${entry}`),
    'alcance "x"',
  ];
  return `medida a.b:\n${body.map((line) => `    ${line}\n`).join("")}`;
}
