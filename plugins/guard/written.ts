import { physicalPath, within } from "../../app/system/containment.ts";
import { baselineOf } from "./assess.ts";
import { decide, findingsOf, judgeGuard } from "./findings.ts";
import { Memory } from "./memory.ts";
import type { Guard } from "./model.ts";
import { complexityOfEdits } from "./sense/complexity.ts";
import { exceptionRows } from "./sense/records.ts";
import { approvedProject } from "./sense/rules.ts";
import { keysNow } from "./store/baseline.ts";
import { readLedger } from "./store/ledger.ts";

/** The functions of one file that are at CRÍTICA, less those that a signed exception or the baseline's project allows. */
export async function criticalFunctions(guard: Guard, path: string, text: string): Promise<string[]> {
  const { root } = guard, memory = new Memory(readLedger(root).entries);
  const baseline = await baselineOf(root, memory).catch(() => undefined);
  const project = baseline && await approvedProject(guard, baseline).catch(() => undefined);
  const real = physicalPath(path);
  try {
    const edit = { path: within(root, real) ?? real, before: "", after: text };
    const facts = await complexityOfEdits(root, [edit], baseline?.keys ?? await keysNow(root), project);
    const found = findingsOf(guard, judgeGuard(facts, project), { runId: memory.session?.id });
    return decide(found, await exceptionRows(memory)).open.map(({ file, line, subject, covers }) =>
      `${file}:${line} ${subject} ${covers}`
    );
  } finally {
    project?.close();
  }
}
