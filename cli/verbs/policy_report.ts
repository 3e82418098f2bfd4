import { join } from "node:path";
import { factsNotice } from "../../app/verdict/facts.ts";
import { entryAt } from "../../app/system/files.ts";
import { factsOf, type Observation, verdictOn } from "../../plugins/policy/mod.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";

export async function reportOn(invocation: Invocation, observation: Observation): Promise<Report> {
  return invocation.has(FLAGS.sensedFacts)
    ? factsNotice(factsOf(observation))
    : verdictOn(observation, await invocation.projectIfAny());
}

/** The operands `[FILE] [FOLDER]`. The file is `name.yaml` or `name.yml` in the folder, unless given. */
export function settingsAndRoot({ operands }: Invocation, name: string): [string, string] {
  if (operands.length > 0 && !entryAt(operands[0], true)?.isDirectory) return [operands[0], operands[1] ?? "."];
  const spellings = ["yaml", "yml"].map((ending) => join(operands[0] ?? ".", `${name}.${ending}`));
  return [spellings.find((path) => entryAt(path)) ?? spellings[0], operands.at(-1) ?? "."];
}
