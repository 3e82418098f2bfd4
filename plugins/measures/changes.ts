import { EARLIER_PATHS, earlierRules, type RuleChange, ruleChanges, watchedPaths } from "../../app/changes/run.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import type { Project } from "../../app/project/project.ts";
import { findFork } from "../../app/system/fork.ts";
import { changedSince, filesAt, headOf } from "../../app/system/git.ts";
import { repositoryAround } from "../../app/system/git_index.ts";
import type { Relations } from "../../catalogs/measures/embedded.ts";
import { Breakdown, diagnosticsOf, Fault } from "../../core/diagnostic.ts";
import type { Finding, FindingsReport } from "../../report/model.ts";
import { ruleOn } from "./findings.ts";
import { messages } from "./messages.ts";

export async function changesSince({ since = "HEAD" }: { since?: string }, context: Context): Promise<FindingsReport> {
  const changes = await changesOf(await context.project(), since);
  const { exitCode, ownFindings, objectionTo } = await ruleOn({ cambios_regla: changes.map(rowOf) }, context);
  const findings = changes.map((change): Finding => {
    const objection = objectionTo(rowOf(change));
    if (!objection) return { ...change, status: "notice" };
    return { ...change, status: objection.tags.includes("uncompared") ? "unknown" : "fails" };
  }).concat(ownFindings);
  const notices = findings.filter(({ status }) => status === "notice").length;
  const closing = [messages.changesTally(findings.length - notices, notices)];
  const isLimit = changes.some((change, i) => findings[i].status === "fails" && change.reasons !== undefined);
  const next = exitCode === 1 ? isLimit ? messages.giveAReason : messages.restoreIt : undefined;
  return { kind: "findings", schema: "oracle.cambios/v1", exitCode, findings, next, closing };
}

async function changesOf(project: Project, since: string): Promise<RuleChange[]> {
  const { root } = project;
  // Before the first commit there is no rule to loosen.
  if (repositoryAround(root) && !await headOf(root).catch(unjudged) && since === "HEAD") return [];
  const { fork } = await findFork(root, since, true).catch((error) => Promise.reject(new Fault(diagnosticsOf(error))));
  const earlier = await earlierRules(project, await filesAt(root, fork, EARLIER_PATHS).catch(unjudged), `${since}:`);
  return ruleChanges(project, earlier, await changedSince(root, fork, watchedPaths(project)).catch(unjudged));
}

/** An unknown ref exits 1, as in the original. What git cannot show is exit 2. */
function unjudged(error: unknown): never {
  throw new Breakdown(diagnosticsOf(error)[0]);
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
