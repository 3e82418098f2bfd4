import { observeLinters } from "../../plugins/policy/mod.ts";
import type { Report } from "../../report/model.ts";
import type { Invocation } from "../invocation.ts";
import { POLICY_FLAGS } from "../tables/gate_policy.ts";
import { reportOn, settingsAndRoot } from "./policy_report.ts";

export async function run(invocation: Invocation): Promise<Report> {
  const seconds = invocation.number(POLICY_FLAGS.timeout, 0.1, false);
  return reportOn(invocation, await observeLinters(...settingsAndRoot(invocation, "linters"), seconds));
}
