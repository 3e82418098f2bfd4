/** What a fork's report says of its mutant. */
import { join } from "node:path";
import { hasFailed } from "../../../../app/test_runs/model.ts";
import { ranOutOfTime } from "../../../../app/test_runs/time_outs.ts";
import { SYNTAX_ERROR } from "../../attempt.ts";
import type { Mutant } from "../../targets.ts";
import type { Trial } from "../model.ts";
import type { Workspace } from "../workspace.ts";
import type { Forked, Row } from "./lane.ts";

const MESSAGE_KEPT = 4000;

export function passesAll({ rows, limit }: Forked, tests: readonly number[]): boolean {
  return limit === "" &&
    rows.filter(({ outcome, number }) => outcome === "passed" && number >= 0).length === tests.length &&
    !rows.some(hasFailed);
}

/** Gives nothing for a failure that is no test's own, such as a class's teardown, which a fresh process reports better. */
export function judge({ target }: Mutant, forked: Forked, count: number, workspace: Workspace): Trial | undefined {
  const { limit, code, rows, hasCollected } = forked;
  const failure = rows.find(hasFailed);
  const output = failure ? workspace.shown(traceback(failure)) : forked.output;
  const path = join(workspace.root, target.path);
  const failedToLoad: Trial = {
    fate: SYNTAX_ERROR.test(output.replace(/^E +/gm, "")) ? "does_not_compile" : "does_not_load",
    output,
  };
  if (failure?.name === "" || failure?.trace.some(([file, , name]) => file === path && name === "<module>")) {
    return failedToLoad;
  }
  if (failure) {
    if (ranOutOfTime(failure.message)) return { fate: "timeout", output };
    if (failure.number < 0) return undefined;
    const message = failure.message.replaceAll(`${workspace.root}/`, "").trim().slice(0, MESSAGE_KEPT).toWellFormed();
    return {
      fate: "killed",
      by: { ...workspace.plan.tests[failure.number], outcome: failure.outcome, message },
      output,
    };
  }
  if (limit === "timeout") return { fate: "timeout", output };
  if (limit === "memory") return { fate: "crashed", output, isOverMemory: true };
  if (!hasCollected && code > 0) return failedToLoad;
  return hasCollected && rows.length >= count ? { fate: "survived" } : { fate: "crashed", output, code };
}

function traceback({ name, trace, message }: Row): string {
  const frames = trace.map(([file, line, within]) => `  File "${file}", line ${line}, in ${within}`);
  return [...name ? [`FAILED ${name}`] : [], ...frames, message.slice(0, MESSAGE_KEPT)].join("\n");
}
