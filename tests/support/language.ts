/** The pure layers, wired for tests that run with no permission. */
import { EMBEDDED } from "../../catalogs/embedded.ts";
import { evaluate } from "../../core/engine/evaluate.ts";
import { factsAt } from "../../core/engine/frame.ts";
import { writeJson } from "../../core/json/write.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import { compileMeasure } from "../../core/measure/compile.ts";
import { BUILT_IN_SCALARS } from "../../core/scalars/built_in.ts";
import { evidenceFrom } from "../../core/store/evidence.ts";
import { loadMacros } from "../../dsl/load.ts";

export const LANGUAGE = { scalars: BUILT_IN_SCALARS, limits: DEFAULT_LIMITS };
export const MACROS = loadMacros(
  Object.entries(EMBEDDED).filter(([file]) => file.startsWith("macros/")).map(([file, text]) => ({ file, text })),
);

export function engineOutcome(tree, evidence, limits = DEFAULT_LIMITS) {
  const outcome = evaluate(compileMeasure(tree, LANGUAGE), evidenceFrom(evidence, limits));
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
