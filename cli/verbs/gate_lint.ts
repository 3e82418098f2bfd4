import { lintContracts } from "../../plugins/gate/mod.ts";
import type { Report } from "../../report/model.ts";
import type { Invocation } from "../invocation.ts";
import { shown } from "./gate_run.ts";

export async function run(invocation: Invocation): Promise<Report> {
  const { operands, lang } = invocation;
  return shown(invocation, await lintContracts(operands, { lang, project: await invocation.projectIfAny() }));
}
