/** Keeps a check's result for the Stop hook, tied to the content of the tree and of its base. */
import type { Context } from "../../../app/plugin/plugin.ts";
import { findFork } from "../../../app/system/fork.ts";
import { diagnosticsOf, Fault } from "../../../core/diagnostic.ts";
import type { Judged } from "../judged.ts";
import type { RunSettings } from "../runs/mod.ts";
import { type PassingInPlace, passingInPlace } from "./in_place.ts";
import { type CheckResult, keepResult, markChecking } from "./results.ts";
import { faultRow, findingRows, outcomeOf } from "./rows.ts";
import { askGit, checkoutAt, presentTree } from "../../../app/system/git_trees.ts";

/** A result that cannot be kept, as in a read-only tree, is still the result. */
export async function recording(
  judge: () => Promise<Judged>,
  { base, test, budget }: RunSettings & { readonly base?: string },
  context: Context,
): Promise<Judged> {
  const warn = (error: unknown): undefined => void context.progress.say(diagnosticsOf(error)[0].message);
  const { root, fork, isSnapshot } = await findFork(context.root, base);
  using _mark = await Promise.try(markChecking, root).catch(() => undefined);
  const baseTree = await askGit(root, ["rev-parse", `${fork}^{tree}`]);
  // Taken first, so that an edit during the run leaves the result stale.
  const checkout = await checkoutAt(root);
  const treeNow = (): Promise<string | undefined> => presentTree(checkout, false).catch(warn);
  let tree = await treeNow();
  const keep = async (
    outcome: Pick<CheckResult, "exitCode" | "runs" | "failing" | "silenced" | "findings">,
  ): Promise<void> => {
    const isCustom = test !== undefined || budget === 0;
    if (tree) await Promise.try(keepResult, root, { tree, baseTree, isCustom, ...outcome }).catch(warn);
  };
  const judged = await judge().catch(async (error) => {
    // Asking again for a check that cannot run here would help nobody.
    if (error instanceof Fault) await keep({ exitCode: 2, runs: [], findings: [faultRow(error)] });
    throw error;
  });
  const { decision, facts, accepted } = judged;
  if (!facts.diff_corrida) return judged;
  let inPlace: PassingInPlace = new Map();
  if (isSnapshot && facts.diff_fallo?.length && tree === await treeNow()) {
    inPlace = await passingInPlace(judged);
    // What those tests write there is no edit.
    tree = await treeNow();
  }
  await keep({ exitCode: decision.exitCode, ...outcomeOf(facts, inPlace), findings: findingRows(decision, accepted) });
  return judged;
}
