/** An eval goes by stages, as in ccdd-gate. Its observation names the one at which it ended. */
import { keyHider } from "../../app/providers/mod.ts";
import { VERDICT_WORDS } from "../../app/verdict/decide.ts";
import type { Decision, Observation } from "../../app/verdict/model.ts";
import { CATALOG, type Rows } from "../../catalogs/evals/embedded.ts";
import { diagnosticsOf, Fault, type Lang } from "../../core/diagnostic.ts";
import { worded } from "../../report/messages.ts";
import type { Sensed } from "../../report/model.ts";

export const TIER_1 = "tier1-checks";

export interface Findings
  extends Pick<Observation, "without" | "isCutShort" | "hints">, Pick<Sensed, "lines" | "json"> {
  readonly facts: Rows;
  /** Fields that the measures would show, and that say nothing to this reader. */
  readonly hidden?: readonly string[];
}

export function observed(stage: string | ((decision: Decision) => string), findings: Findings): Observation {
  const { lines = [], json, hidden = [], ...sensed } = findings;
  function tell(decision: Decision): Sensed {
    const verdict = VERDICT_WORDS[decision.exitCode];
    const name = typeof stage === "string" ? stage : stage(decision);
    const shown = [...decision.notes].map(([id, { show }]) => [id, show?.filter((field) => !hidden.includes(field))]);
    return {
      lines: [...lines, `${verdict} (${name})`],
      json: { verdict, stage: name, ...json },
      fields: Object.fromEntries(shown),
    };
  }
  return { kind: "observation", catalog: CATALOG, ...sensed, tell };
}

/** The agent's own code is at fault, which is a verdict on it. */
export class BrokenAgent extends Fault {}

/** Ends the work early, with what was observed. */
export class Stop extends Error {
  constructor(readonly observation: Observation) {
    super();
  }
}

export async function orStopped(work: () => Promise<Observation>): Promise<Observation> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Stop) return error.observation;
    throw error;
  }
}

/** A fault of `work` stops the run at `stage`. */
export async function atStage<T>(stage: string, lang: Lang, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const hide = keyHider();
    const diagnostics = diagnosticsOf(error);
    const rows = diagnostics.map((diagnostic) => ({
      archivo: diagnostic.file ?? "",
      linea: diagnostic.span?.line ?? 1,
      etapa: stage,
      detalle: hide(worded(diagnostic).es),
      detalle_en: hide(worded(diagnostic).en),
    }));
    throw new Stop(observed(stage, {
      facts: { eval_impedimento: rows },
      isCutShort: !(error instanceof BrokenAgent),
      json: { detail: hide(worded(diagnostics[0])[lang]) },
    }));
  }
}
