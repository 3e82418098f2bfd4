/** `gate ci`: the gate on a change, with this plugin's audits. */
import type { InputOf } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { factsNotice } from "../../app/verdict/facts.ts";
import type { Report } from "../../report/model.ts";
import type { GATING } from "../gate/input.ts";
import { gateChange } from "../gate/mod.ts";
import { type Audit, observeAudits } from "./audit.ts";

const AUDITS: readonly Audit[] = ["composition", "annotations", "mutation"];

type Input = InputOf<typeof GATING> & { base: string; all: boolean; jobs?: number; facts: boolean };

export async function gateCi({ jobs, facts, ...options }: Input, context: Context): Promise<Report> {
  const result = await gateChange({
    ...options,
    lang: context.lang,
    project: await context.projectIfAny(),
    audit: (root, mutate) => observeAudits(root, { audits: AUDITS, mutate, jobs, progress: context.progress }),
  });
  return facts ? factsNotice(result.facts) : result.report;
}
