/** The terms of `guard start`: those of its flags, on top of those of its file. */
import { refusal } from "../../app/refusal.ts";
import { physicalPath } from "../../app/system/containment.ts";
import { absolute, relativePath } from "../../app/system/files.ts";
import type { Notice } from "../../report/model.ts";
import { type Draft, readDraft } from "./draft.ts";
import type { Terms } from "./input.ts";
import type { Guard } from "./model.ts";
import { startTask } from "./start.ts";

export async function startWithTerms(guard: Guard, terms: Terms): Promise<Notice> {
  const given = draftOfFlags(guard, terms);
  if (terms.file === undefined) {
    return await startTask(guard, given).catch((error) => Promise.reject(refusal("uso_invalido", error)));
  }
  const written = await readDraft(terms.file);
  const merged = Object.entries(given).map(([key, value]) => {
    const earlier = written[key];
    return [key, Array.isArray(value) && Array.isArray(earlier) ? [...earlier, ...value] : value ?? earlier];
  });
  return await startTask(guard, { ...written, ...Object.fromEntries(merged) }, absolute(terms.file));
}

function draftOfFlags({ root, isAtTerminal }: Guard, terms: Terms): Draft {
  const { objective, type, metric, better, conclusion, source = isAtTerminal ? "terminal" : "agent or script" } = terms;
  const fromRoot = (path: string): string => relativePath(root, physicalPath(absolute(path)));
  return {
    objective,
    type,
    criteria: [
      ...metric === undefined ? [] : [{ role: "metric", command: metric, better }],
      ...terms.tests.map((command) => ({ command })),
      ...terms.gates.map((path) => ({ gate: fromRoot(path) })),
      ...terms.measures.map((tie) => ({ measure: tie.split("=")[0], command: tie.replace(/^[^=]*=?/, "") })),
      ...terms.keeps.map((command) => ({ role: "compatibility", command })),
      ...terms.recoveries.map((command) => ({ role: "recovery", command })),
      ...terms.invariants.map((command) => ({ role: "invariant", command, source })),
    ],
    scope: terms.scope.map((path) => ({ path, source })),
    frozen: terms.frozen.map((path) => ({ path, source })),
    conclusion: conclusion && fromRoot(conclusion),
  };
}
