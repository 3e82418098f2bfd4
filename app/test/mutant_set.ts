import type { Measure } from "../../core/measure/plan.ts";
import { mutantsOf } from "../../core/mutation/run.ts";
import { thoroughMutantsOf } from "../../core/mutation/thorough.ts";
import type { Mutant } from "../../core/mutation/tree.ts";
import type { Config } from "../project/config.ts";

/** The thorough set where `--todo` or the project asks for it, and otherwise the original's. */
export function mutantSet(config: Config, isAsked = false): (measure: Measure) => Mutant[] {
  return isAsked || config.mutatesThoroughly ? thoroughMutantsOf : mutantsOf;
}
