/** Keeps a check's result for the Stop hook, tied to the content of the tree and of its base. */
import type { Context } from "../../../app/plugin/plugin.ts";
import { findFork } from "../../../app/system/fork.ts";
import { diagnosticsOf, Fault } from "../../../core/diagnostic.ts";
import type { Judged } from "../judged.ts";
import type { RunSettings } from "../runs/mod.ts";
import { type CheckResult, keepResult } from "./results.ts";
import { faultRow, findingRows, runRows } from "./rows.ts";
import { askGit, checkoutAt, presentTree } from "./trees.ts";

/** A result that cannot be kept, as in a read-only tree, is still the result. */
export async function recording(
  judge: () => Promise<Judged>,
  { base, test, budget }: RunSettings & { readonly base?: string },
  context: Context,
): Promise<Judged> {
  const warn = (error: unknown): undefined => void context.progress.say(diagnosticsOf(error)[0].message);
  const { root, fork } = await findFork(context.root, base);
  const baseTree = await askGit(root, ["rev-parse", `${fork}^{tree}`]);
  // Taken first, so that an edit during the run leaves the result stale.
  const tree = await presentTree(await checkoutAt(root), false).catch(warn);
  const keep = async (outcome: Pick<CheckResult, "exitCode" | "runs" | "findings">): Promise<void> => {
    const isCustom = test !== undefined || budget === 0;
    if (tree) await Promise.try(keepResult, root, { tree, baseTree, isCustom, ...outcome }).catch(warn);
  };
  const judged = await judge().catch(async (error) => {
    // Asking again for a check that cannot run here would help nobody.
    if (error instanceof Fault) await keep({ exitCode: 2, runs: [], findings: [faultRow(error)] });
    throw error;
  });
  const { decision, facts, accepted } = judged;
  if (facts.diff_corrida) {
    await keep({ exitCode: decision.exitCode, runs: runRows(facts), findings: findingRows(decision, accepted) });
  }
  return judged;
}
