import { gateChange } from "../../plugins/gate/mod.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { GATE_FLAGS } from "../tables/gate.ts";
import { gateOptions, shown } from "./gate_run.ts";

export async function run(invocation: Invocation): Promise<Report> {
  const all = invocation.has(GATE_FLAGS.everything), jobs = invocation.number(FLAGS.jobs, 1);
  return shown(invocation, await gateChange({ ...await gateOptions(invocation), all, jobs }));
}
