import { solveIssue, solveTask } from "../../plugins/solve/mod.ts";
import type { Report, TextLine } from "../../report/model.ts";
import type { Invocation } from "../invocation.ts";
import { writeLines } from "../../app/system/output.ts";
import { POST } from "../tables/solve.ts";
import { gateOptions, shown } from "./gate_run.ts";
import { solveSettings } from "./solve_settings.ts";

export async function run(invocation: Invocation): Promise<Report> {
  const narrate = (line: TextLine): void => writeLines(Deno.stderr, [line], invocation.lang);
  const options = {
    ...solveSettings(invocation),
    ...await gateOptions(invocation),
    onProgress: Deno.stderr.isTerminal() ? narrate : undefined,
  };
  return shown(invocation, await (invocation.has(POST) ? solveIssue : solveTask)(invocation.operands[0], options));
}
