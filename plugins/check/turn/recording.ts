/** Keeps a check's result for the Stop hook, tied to the content of the tree and of its base. */
import type { Context } from "../../../app/plugin/plugin.ts";
import { diagnosticsOf } from "../../../core/diagnostic.ts";
import type { Judged } from "../judged.ts";
import type { RunSettings } from "../runs/mod.ts";
import { keepResult } from "./results.ts";
import { findingRows, runRows } from "./rows.ts";
import { askGit, checkoutAt, presentTree } from "./trees.ts";

/** A result that cannot be kept, as in a read-only tree, is still the result. */
export async function recording(
  judge: () => Promise<Judged>,
  { test, budget }: RunSettings,
  context: Context,
): Promise<Judged> {
  const warn = (error: unknown): undefined => void context.progress.say(diagnosticsOf(error)[0].message);
  // Taken first, so that an edit during the run leaves the result stale.
  const tree = await checkoutAt(context.root).then((checkout) => presentTree(checkout, false)).catch(warn);
  const judged = await judge();
  const { decision, facts, change: { root, fork }, accepted } = judged;
  if (tree === undefined || !facts.diff_corrida) return judged;
  await askGit(root, ["rev-parse", `${fork}^{tree}`]).then((baseTree) =>
    keepResult(root, {
      tree,
      baseTree,
      isCustom: test !== undefined || budget === 0,
      exitCode: decision.exitCode,
      runs: runRows(facts),
      findings: findingRows(decision, accepted),
    })
  ).catch(warn);
  return judged;
}
