import { makeKey } from "../../plugins/gate/mod.ts";
import type { Report } from "../../report/model.ts";
import type { Invocation } from "../invocation.ts";
import { GATE_FLAGS } from "../tables/gate.ts";

export function run(invocation: Invocation): Promise<Report> {
  return makeKey(invocation.value(GATE_FLAGS.name) ?? "", invocation.value(GATE_FLAGS.key));
}
