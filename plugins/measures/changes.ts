import { earlierRules, RULE_PATHS, type RuleChange, ruleChanges, watchedPaths } from "../../app/changes/run.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { changedSince, commitOf, filesAt } from "../../app/system/git.ts";
import type { Relations } from "../../catalogs/measures/embedded.ts";
import type { Finding, FindingsReport } from "../../report/model.ts";
import { ruleOn } from "./findings.ts";
import { messages } from "./messages.ts";

export async function changesSince({ since = "HEAD" }: { since?: string }, context: Context): Promise<FindingsReport> {
  const project = await context.project();
  const { root } = project;
  const commit = await commitOf(root, since);
  const earlier = await earlierRules(project, await filesAt(root, commit, RULE_PATHS), `${since}:`);
  const changes = ruleChanges(project, earlier, await changedSince(root, commit, watchedPaths(project)));
  const { exitCode, ownFindings, objectionTo } = await ruleOn({ cambios_regla: changes.map(rowOf) }, context);
  const findings = changes.map((change): Finding => {
    const objection = objectionTo(rowOf(change));
    if (!objection) return { ...change, status: "notice" };
    return { ...change, status: objection.tags.includes("uncompared") ? "unknown" : "fails" };
  }).concat(ownFindings);
  const notices = findings.filter(({ status }) => status === "notice").length;
  const closing = [messages.changesTally(findings.length - notices, notices)];
  return { kind: "findings", schema: "oracle.cambios/v1", exitCode, findings, closing };
}

function rowOf({ id, kind, reasons }: RuleChange): Relations["cambios_regla"] {
  return {
    sujeto: id,
    cambio: kind,
    afloja_un_limite: reasons !== undefined,
    porque_anterior: reasons?.before ?? "",
    porque_actual: reasons?.after ?? "",
  };
}
