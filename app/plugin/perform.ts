import type { Report } from "../../report/model.ts";
import type { InputOf, Params } from "./params.ts";
import type { Command, Context } from "./plugin.ts";
import { FACTS, VERBOSE } from "./shared_params.ts";

/** Runs a command, for any adapter. */
export async function perform(command: Command, input: InputOf<Params>, context: Context): Promise<Report> {
  const report = await reportOf(command, input, context);
  const { isVerbose } = context.given({ isVerbose: VERBOSE });
  return isVerbose && report.kind !== "notice" && report.kind !== "failure" ? { ...report, isVerbose } : report;
}

/** An observation becomes a verdict here, with the project's measures and shadows. */
async function reportOf(command: Command, input: InputOf<Params>, context: Context): Promise<Report> {
  const run = await command.load();
  const outcome = await run(input, context);
  if (outcome.kind !== "observation") return outcome;
  const { wantsFacts } = context.given({ wantsFacts: FACTS });
  const verdict = async (): Promise<Report> =>
    (await import("../verdict/decide.ts")).decide(outcome, await context.projectIfAny());
  if (!wantsFacts) return verdict();
  const { factsNotice } = await import("../verdict/facts.ts");
  return { ...factsNotice(outcome.facts), exitCode: command.factsExitWithVerdict ? (await verdict()).exitCode : 0 };
}
