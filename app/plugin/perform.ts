import type { Report } from "../../report/model.ts";
import type { InputOf, Params } from "./params.ts";
import type { Command, Context } from "./plugin.ts";
import { FACTS } from "./shared_params.ts";

/** Runs a command, for any adapter. An observation becomes a verdict here, with the project's measures and shadows. */
export async function perform(command: Command, input: InputOf<Params>, context: Context): Promise<Report> {
  const run = await command.load();
  const outcome = await run(input, context);
  if (outcome.kind !== "observation") return outcome;
  const { wantsFacts } = context.given({ wantsFacts: FACTS });
  if (wantsFacts) return (await import("../verdict/facts.ts")).factsNotice(outcome.facts);
  const { decide } = await import("../verdict/decide.ts");
  return decide(outcome, await context.projectIfAny());
}
