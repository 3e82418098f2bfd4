import { Refusal, refusal } from "../../app/refusal.ts";
import { physicalPath } from "../../app/system/containment.ts";
import { absolute, relativePath } from "../../app/system/files.ts";
import { type Draft, drafts, type Guard, starting } from "../../plugins/guard/mod.ts";
import type { Report } from "../../report/model.ts";
import type { Invocation } from "../invocation.ts";
import { GUARD_FLAGS } from "../tables/guard.ts";
import { guardOf } from "./guard_context.ts";

export async function run(invocation: Invocation): Promise<Report> {
  const guard = await guardOf(invocation), file = invocation.value(GUARD_FLAGS.from);
  const written = file === undefined ? {} : await (await drafts()).readDraft(file);
  const draft: Record<string, unknown> = { ...written };
  for (const [key, value] of Object.entries(draftOfFlags(invocation, guard))) {
    const earlier = written[key];
    draft[key] = Array.isArray(value) && earlier
      ? (Array.isArray(earlier) ? [...earlier, ...value] : earlier)
      : value ?? earlier;
  }
  return await (await starting()).startTask(guard, draft, file && absolute(file)).catch((error) =>
    Promise.reject(error instanceof Refusal || file !== undefined ? error : refusal("uso_invalido", error))
  );
}

function draftOfFlags(invocation: Invocation, { root, isAtTerminal }: Guard): Draft {
  const { type, test, keeps, recovery, invariant, metric, better, gate, measure, scope, freeze, conclusion } =
    GUARD_FLAGS;
  const source = invocation.value(GUARD_FLAGS.source) ?? (isAtTerminal ? "terminal" : "agent or script");
  const fromRoot = (path: string): string => relativePath(root, physicalPath(absolute(path)));
  const roles = [[keeps, "compatibility"], [recovery, "recovery"]] as const;
  return {
    objective: invocation.operands[0],
    type: invocation.value(type),
    criteria: [
      ...invocation.values(metric).map((command) => ({ role: "metric", command, better: invocation.value(better) })),
      ...invocation.values(test).map((command) => ({ command })),
      ...invocation.values(gate).map((path) => ({ gate: fromRoot(path) })),
      ...invocation.values(measure).map((tie) => ({
        measure: tie.split("=")[0],
        command: tie.replace(/^[^=]*=?/, ""),
      })),
      ...roles.flatMap(([flag, role]) => invocation.values(flag).map((command) => ({ role, command }))),
      ...invocation.values(invariant).map((command) => ({ role: "invariant", command, source })),
    ],
    scope: invocation.values(scope).map((path) => ({ path, source })),
    frozen: invocation.values(freeze).map((path) => ({ path, source })),
    conclusion: invocation.values(conclusion).map(fromRoot)[0],
  };
}
