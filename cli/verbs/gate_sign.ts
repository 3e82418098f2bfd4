import { signContracts } from "../../plugins/gate/mod.ts";
import type { Report } from "../../report/model.ts";
import type { Invocation } from "../invocation.ts";
import { GATE_FLAGS } from "../tables/gate.ts";

export async function run(invocation: Invocation): Promise<Report> {
  const { operands, lang } = invocation, key = invocation.value(GATE_FLAGS.key);
  return signContracts(operands, { key, lang, project: await invocation.projectIfAny() });
}
