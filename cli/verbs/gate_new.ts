import { createContract } from "../../plugins/gate/mod.ts";
import type { Report } from "../../report/model.ts";
import type { Invocation } from "../invocation.ts";
import { GATE_FLAGS } from "../tables/gate.ts";

export function run(invocation: Invocation): Report {
  return createContract(invocation.operands[0], {
    intent: invocation.value(GATE_FLAGS.intent),
    issue: invocation.value(GATE_FLAGS.issue),
    language: invocation.choice(GATE_FLAGS.language, { python: ["py"], typescript: ["ts"] }),
  });
}
