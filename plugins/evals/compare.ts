/** Two runs, case by case. */
import { readSource } from "../../app/system/files.ts";
import type { Observation } from "../../app/verdict/model.ts";
import { faultAt } from "./fields.ts";
import { CHANGES, messages } from "./messages.ts";
import { type SavedResult, savedRun } from "./saved.ts";
import { observed } from "./stages.ts";

type Change = keyof typeof CHANGES;

function resultsIn(path: string): Map<string, SavedResult> {
  const source = readSource(path);
  const run = savedRun(source);
  if (!run) throw faultAt(source.file, 1, messages.notARun());
  return new Map(run.results.map((result) => [result.id, result]));
}

const stateOf = (result?: SavedResult): string => !result ? "ausente" : result.passed ? "pasa" : "falla";

function changesOf(before?: SavedResult, after?: SavedResult): Change[] {
  if (!before || !after) return [before ? "removed" : "added"];
  const differ = (pick: (result: SavedResult) => unknown): boolean =>
    JSON.stringify(pick(before)) !== JSON.stringify(pick(after));
  const hasOutputs = Boolean(before.attempts && after.attempts);
  const found: Partial<Record<Change, boolean>> = {
    regressed: before.passed && !after.passed,
    fixed: !before.passed && after.passed,
    still_failing: !before.passed && !after.passed,
    edited: differ(({ sha256 }) => sha256),
    answered_differently: hasOutputs && differ(({ attempts }) => attempts![0]),
  };
  return (Object.keys(found) as Change[]).filter((change) => found[change]);
}

export function compareRuns(paths: { before: string; after: string }): Observation {
  const before = resultsIn(paths.before);
  const after = resultsIn(paths.after);
  const ids = [...new Set([...before.keys(), ...after.keys()])];
  const changes = new Map(ids.map((id) => [id, changesOf(before.get(id), after.get(id))]));
  const rows = ids.map((id) => ({
    caso: id,
    antes: stateOf(before.get(id)),
    despues: stateOf(after.get(id)),
    editado: changes.get(id)!.includes("edited"),
    controles: after.get(id)?.failed_checks.join(", ") ?? "",
  }));
  const groups = (Object.keys(CHANGES) as Change[])
    .map((change) => [change, ids.filter((id) => changes.get(id)!.includes(change))] as const);
  const lines = groups.filter(([, found]) => found.length > 0).map(([change, found]) =>
    messages.changed(change, found)
  );
  return observed("compare", {
    facts: { eval_comparacion: rows },
    lines: [messages.compared(ids.length), ...lines],
    json: Object.fromEntries(groups),
  });
}
