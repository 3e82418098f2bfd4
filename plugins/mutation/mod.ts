/** Code mutation: whether a project's tests would notice a fault. */
import type { Context } from "../../app/plugin/plugin.ts";
import type { CodeMutation } from "../../app/project/config.ts";
import type { Project } from "../../app/project/project.ts";
import { decide } from "../../app/verdict/decide.ts";
import { diagnosticsOf } from "../../core/diagnostic.ts";
import type { CodeMutationLayer } from "../../report/model.ts";
import { observeRound } from "./observation.ts";
import { mutateCode } from "./round.ts";

export { mutateCode, observeRound };
export { joinRounds } from "./merge.ts";
export type { LineRange, Plan, Round } from "./model.ts";
export { languageOf, type Mutant, mutantsOf, readTargets, type Target } from "./targets.ts";
export { openTrials } from "./trials/mod.ts";
export type { Trial, TrialPlan, Trials } from "./trials/model.ts";

/** For `test --all`, whose other layers are reported whatever becomes of this one. */
export async function mutationLayer(
  setUp: CodeMutation,
  project: Project,
  { progress }: Context,
): Promise<CodeMutationLayer> {
  try {
    const round = await mutateCode({ ...setUp, root: project.root, progress });
    return { round: decide(observeRound(round), project), faults: [] };
  } catch (error) {
    return { faults: diagnosticsOf(error) };
  }
}
