import type { InputOf } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { factsNotice } from "../../app/verdict/facts.ts";
import type { Report } from "../../report/model.ts";
import { contractInside } from "./confine.ts";
import type { GATING } from "./input.ts";
import { runGate } from "./run.ts";

type Input = InputOf<typeof GATING> & { readonly path: string; readonly facts: boolean };

/** It gives a report and not an observation, since only the approved part of the project may judge. */
export async function gateRun({ path, facts, base, keysFile, seconds }: Input, context: Context): Promise<Report> {
  const options = { base, keysFile, seconds, lang: context.lang, project: await context.projectIfAny() };
  const result = await runGate(contractInside(path, context), options);
  return facts ? factsNotice(result.facts) : result.report;
}
