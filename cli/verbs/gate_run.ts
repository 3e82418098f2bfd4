import { type Facts, factsNotice } from "../../app/verdict/facts.ts";
import type { GateOptions } from "../../plugins/gate/mod.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { GATE_FLAGS } from "../tables/gate.ts";

export async function gateOptions(invocation: Invocation): Promise<GateOptions> {
  return {
    base: invocation.value(GATE_FLAGS.base),
    keysFile: invocation.value(GATE_FLAGS.keys),
    seconds: invocation.number(GATE_FLAGS.timeout, 0.1, false),
    project: await invocation.projectIfAny(),
    lang: invocation.lang,
  };
}

export function shown(invocation: Invocation, { report, facts }: { report: Report; facts: Facts }): Report {
  return invocation.has(FLAGS.sensedFacts) ? factsNotice(facts) : report;
}
