import { approveTests } from "../../plugins/gate/mod.ts";
import type { Report } from "../../report/model.ts";
import type { Invocation } from "../invocation.ts";
import { GATE_FLAGS } from "../tables/gate.ts";

export function run(invocation: Invocation): Promise<Report> {
  return approveTests(invocation.operands, { check: invocation.has(GATE_FLAGS.check) });
}
