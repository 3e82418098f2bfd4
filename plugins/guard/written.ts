/** For a file that an agent has just written: whose measures judge it, and which of its functions are excused. */
import { dirname } from "node:path/posix";
import { openProject, type Project } from "../../app/project/project.ts";
import { physicalPath, within } from "../../app/system/containment.ts";
import { decodeText } from "../../app/system/encoding.ts";
import { collecting } from "../../core/diagnostic.ts";
import { findingsOf, type Found, judgeFindings } from "./findings.ts";
import { judgeGuard } from "./judge.ts";
import { Memory } from "./memory.ts";
import type { Guard } from "./model.ts";
import { complexityOfEdits } from "./sense/complexity.ts";
import { exceptionRows } from "./sense/records.ts";
import { approvedProject } from "./sense/rules.ts";
import { baselineAt, keysNow } from "./store/baseline.ts";
import { headBaseline } from "./store/head_baseline.ts";
import { readLedger } from "./store/ledger.ts";

/** The nearest project as the pinned baseline has it, or else git's HEAD. With neither, the one at `around`. */
export async function projectJudging(guard: Guard, path: string, around?: string): Promise<Project | undefined> {
  const { pin } = new Memory(readLedger(guard.root).entries);
  const baseline = pin ? collecting([], () => baselineAt(guard.root, pin)) : await headBaseline(guard.root);
  if (pin && !baseline) return undefined;
  let folder = within(guard.root, physicalPath(path));
  if (!baseline || folder === undefined) return around ? await openProject(around, guard.open ?? {}) : undefined;
  while (folder !== "." && !Object.hasOwn(baseline.rules, folder)) folder = dirname(folder);
  return await approvedProject(guard, baseline, folder);
}

/** The functions of one file that are at CRÍTICA, less those that a signed exception allows. */
export async function criticalFunctions(
  { root }: Guard,
  path: string,
  text: string,
  project?: Project,
): Promise<readonly Found[]> {
  const memory = new Memory(readLedger(root).entries);
  const real = physicalPath(path);
  const edit = { path: within(root, real) ?? real, before: "", after: text };
  const facts = await complexityOfEdits(root, [edit], memory.pin?.keys ?? await keysNow(root), project);
  // The hook words the reds of no band itself.
  const guardia_funcion = facts.guardia_funcion?.filter(({ detalle }) => detalle !== "");
  const found = findingsOf(judgeGuard({ ...facts, guardia_funcion }, project), memory.session?.id);
  return judgeFindings(found, await exceptionRows(memory)).open;
}

/** The file as the pinned baseline has it: one text, or none. */
export function pinnedText({ root }: Guard, path: string): string[] {
  const { pin } = new Memory(readLedger(root).entries);
  return collecting([], () => {
    const baseline = pin && baselineAt(root, pin);
    const state = baseline?.tree.get(within(root, physicalPath(path)) ?? "");
    return state && state.kind !== "large" ? [decodeText(baseline!.read(state.hash))] : [];
  }) ?? [];
}
