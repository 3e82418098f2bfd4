/** The measures that decide a run: this plugin's and the grounding's. */
import type { Project } from "../../../app/project/project.ts";
import { decide, witnessesOf } from "../../../app/verdict/decide.ts";
import type { Decision, Row } from "../../../app/verdict/model.ts";
import { CATALOG, type Rows } from "../../../catalogs/agent/embedded.ts";
import { porqueOf } from "../../../report/verdict.ts";
import type { MeasureOutcome } from "../events.ts";

/**
 * A claim that cannot be read is the model's failure, so it is red here and not "could not judge".
 * The record is whole, so a claim with no run is for the agent's own measure, which does more than warn.
 */
export function judge(facts: Rows, project?: Project): Decision {
  return decide(
    { kind: "observation", catalog: CATALOG, facts, failing: ["unchecked"], without: ["unseen_run"] },
    project,
  );
}

/** The ids of the measures that are not green, in shadow or not. */
export function objections({ verdicts, errors }: Decision): string[] {
  return [...verdicts.filter(({ kind }) => kind !== "green"), ...errors].map(({ measure }) => measure.id);
}

export function outcomesOf(verdict: Decision): MeasureOutcome[] {
  const failing = objections(verdict);
  return [...verdict.verdicts, ...verdict.errors].map((each) => {
    const { id } = each.measure;
    return failing.includes(id) ? { id, ok: false, why: porqueOf(each) } : { id, ok: true };
  });
}

export function witnessesTagged(verdict: Decision, tag: string): Row[] {
  return witnessesOf(verdict).filter(({ notes }) => notes.tags.includes(tag)).map(({ row }) => row);
}
