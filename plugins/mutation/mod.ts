/** Code mutation: whether a project's tests would notice a fault. Each part is loaded when it is used. */
import type { Project } from "../../app/project/project.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { diagnosticsOf } from "../../core/diagnostic.ts";
import type { CodeMutationLayer, JudgeReport, Notice } from "../../report/model.ts";
import { words } from "./messages.ts";
import type { Plan, Round } from "./model.ts";

export { mutationFacts } from "./facts.ts";
export { messages, words } from "./messages.ts";
export type { LineRange, Plan, Progress, Result, Round, Selection } from "./model.ts";

/** Runs the tests on each mutant, in copies of `plan.root`. A red baseline is part of the round; bad input is a `Fault`. */
export async function mutateCode(plan: Plan): Promise<Round> {
  return await (await import("./round.ts")).runRound(plan);
}

/** Exits 0 if every mutant was killed, 1 with survivors, and 2 if the round is inconclusive. */
export async function judgeMutation(round: Round, project?: Project): Promise<JudgeReport> {
  return (await import("./verdict.ts")).judgeRound(round, project);
}

export async function mergeShards(manifests: readonly string[]): Promise<Round> {
  return (await import("./merge.ts")).mergeShards(manifests);
}

export async function repointEquivalents(root: string): Promise<Notice> {
  return await (await import("./equivalents.ts")).repointEquivalents(root);
}

export async function lastTag(root: string): Promise<string> {
  return await (await import("./selection.ts")).lastTag(root);
}

/** For `test --all`, whose other layers are reported whatever becomes of this one. */
export async function mutationLayer(
  setUp: Omit<Plan, "root">,
  project: Project,
  context: Pick<Context, "progress">,
): Promise<CodeMutationLayer> {
  try {
    const onProgress: Plan["onProgress"] = (progress) => context.progress.status(words.progress(progress));
    const round = await mutateCode({ ...setUp, root: project.root, onProgress });
    return { round: await judgeMutation(round, project), faults: [] };
  } catch (error) {
    return { faults: diagnosticsOf(error) };
  }
}
