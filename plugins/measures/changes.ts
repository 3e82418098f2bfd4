import { words } from "../../app/changes/messages.ts";
import { earlierRules, RULE_PATHS, ruleChanges, watchedPaths } from "../../app/changes/run.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { changedSince, commitOf, filesAt } from "../../app/system/git.ts";
import type { Finding, FindingsReport } from "../../report/model.ts";

export async function changesSince(
  { since: ref = "HEAD" }: { since?: string },
  context: Context,
): Promise<FindingsReport> {
  const project = await context.project();
  const { root } = project;
  const commit = await commitOf(root, ref);
  const earlier = await earlierRules(project, await filesAt(root, commit, RULE_PATHS), `${ref}:`);
  const findings: Finding[] = ruleChanges(project, earlier, await changedSince(root, commit, watchedPaths(project)));
  const errors = findings.filter(({ status }) => status !== "notice").length;
  return {
    kind: "findings",
    schema: "oracle.cambios/v1",
    exitCode: errors > 0 ? 1 : 0,
    findings,
    closing: [words.tally(errors, findings.length - errors)],
  };
}
