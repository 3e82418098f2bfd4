import { createRequire } from "node:module";

const { describe, emit, emitBroken, job } = createRequire(import.meta.url)("./lines.cjs");

/** Vitest has already printed the values, and says "undefined" of both where there were none. */
function messageOf(errors = []) {
  const bare = (error) => error.expected === error.actual ? { name: error.name, message: error.message } : error;
  return errors.map((error) => describe(bare(error), String)).join("\n");
}

function outcomeOf({ mode, result, fails }) {
  if (mode === "todo") return "expected_failure";
  if (result?.state === "fail") return "failed";
  if (result?.state === "pass") return fails ? "expected_failure" : "passed";
  return mode === "skip" || result?.state === "skip" ? "skipped" : undefined;
}

function reportTask(task, file, names, inherited) {
  const own = messageOf(task.result?.errors);
  if (task.tasks) {
    for (const child of task.tasks) reportTask(child, file, [...names, child.name], own || inherited);
    // A group that failed by itself: it did not load, or a hook threw.
    if (own) emit({ file, name: task.filepath ? "" : names.join(" > "), outcome: "error", message: own, seconds: 0 });
    return;
  }
  const seen = outcomeOf(task);
  const outcome = inherited && (seen ?? "skipped") === "skipped" ? "error" : seen;
  // After a stop, the tests that were left cannot be told from those that skip.
  if (job.stopsAtFailure && (outcome ?? "skipped") === "skipped") return;
  if (!outcome) return emit({ event: "cut" });
  const message = outcome === "error" ? inherited : own || (task.result?.note ?? "");
  const seconds = (task.result?.duration ?? 0) / 1000;
  emit({ file, name: names.join(" > "), line: task.location?.line, outcome, message, seconds });
}

export default class Reporter {
  hasEnded = false;

  onInit(vitest) {
    // Not by setting `CI`, which the tests would see too.
    if (!job.keepsSettings) vitest.config.snapshotOptions.updateSnapshot = "none";
    for (const { config } of [vitest, ...vitest.projects ?? []]) config.includeTaskLocation = true;
    emit({ event: "begin" });
  }

  onTestRunEnd(modules, errors) {
    this.onFinished(modules.map(({ task }) => task), errors);
  }

  /** Vitest 2 calls only this, 4 only the other, and 3 both. */
  onFinished(files = [], errors = []) {
    if (this.hasEnded) return;
    this.hasEnded = true;
    for (const file of files) reportTask(file, file.filepath, file.projectName ? [`[${file.projectName}]`] : [], "");
    for (const error of errors) {
      if (error.VITEST_TEST_PATH) emitBroken(error.VITEST_TEST_PATH, messageOf([error]));
      else if (error.name === "TypeCheckError" && error.stacks?.[0]) {
        emitBroken(error.stacks[0].file, messageOf([error]));
      } else emit({ event: "cut" });
    }
    emit({ event: "end" });
  }
}
