import { writeReporter } from "../own_report.ts";
import { SCRIPT } from "../reporters/lines.cjs.ts";
import type { Job } from "../runner.ts";

/** Writes it beside the module that all of them use. */
export function writeScriptReporter(job: Job, name: string, text: string): string {
  writeReporter(job, "lines.cjs", SCRIPT);
  return writeReporter(job, name, text);
}
