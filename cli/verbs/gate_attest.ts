import { attest } from "../../plugins/gate/mod.ts";
import type { Report } from "../../report/model.ts";
import type { Invocation } from "../invocation.ts";
import { GATE_FLAGS } from "../tables/gate.ts";

export function run(invocation: Invocation): Promise<Report> {
  const exception = {
    stage: invocation.value(GATE_FLAGS.stage) ?? "gate2-complexity",
    reason: invocation.value(GATE_FLAGS.reason) ?? "",
    expires: invocation.value(GATE_FLAGS.expires) ?? "",
  };
  return attest(invocation.operands[0], exception, { key: invocation.value(GATE_FLAGS.key) });
}
