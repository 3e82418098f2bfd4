import { observeRules } from "../../plugins/policy/mod.ts";
import type { Report } from "../../report/model.ts";
import type { Invocation } from "../invocation.ts";
import { reportOn, settingsAndRoot } from "./policy_report.ts";

export async function run(invocation: Invocation): Promise<Report> {
  return reportOn(invocation, await observeRules(...settingsAndRoot(invocation, "rules")));
}
