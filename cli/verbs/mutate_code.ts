import type { Project } from "../../app/project/project.ts";
import { factsNotice } from "../../app/verdict/facts.ts";
import {
  judgeMutation,
  mergeShards,
  mutateCode,
  mutationFacts,
  type Plan,
  repointEquivalents,
  type Round,
  words,
} from "../../plugins/mutation/mod.ts";
import { diagnosticsOf, type Lang } from "../../core/diagnostic.ts";
import type { CodeMutationLayer, Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { write } from "../../app/system/output.ts";
import { MUTATION_FLAGS } from "../tables/code_mutation.ts";
import { planOf, rootOf } from "./mutate_code_plan.ts";

const CLEAR_LINE = "\r\x1b[K", LOG_EVERY_MS = 30_000;

export async function run(invocation: Invocation): Promise<Report> {
  if (invocation.has(MUTATION_FLAGS.repoint)) return repointEquivalents(rootOf(invocation));
  const project = await invocation.projectIfAny();
  return reportOf(invocation, await withProgress(await planOf(invocation, project), invocation.lang), project);
}

export async function merge(invocation: Invocation): Promise<Report> {
  return reportOf(invocation, await mergeShards(invocation.operands), await invocation.projectIfAny());
}

/** For `test`, whose other layers are reported whatever becomes of this one. */
export async function asLayer(plan: Plan, project: Project, lang: Lang): Promise<CodeMutationLayer> {
  try {
    return { round: await judgeMutation(await withProgress(plan, lang), project), faults: [] };
  } catch (error) {
    return { faults: diagnosticsOf(error) };
  }
}

async function reportOf(invocation: Invocation, round: Round, project?: Project): Promise<Report> {
  const report = await judgeMutation(round, project);
  return invocation.has(FLAGS.sensedFacts)
    ? { ...factsNotice(mutationFacts(round)), exitCode: report.exitCode }
    : report;
}

/** On a terminal, one line that is rewritten; in a log, a line every half minute. */
async function withProgress(plan: Plan, lang: Lang): Promise<Round> {
  const isTerminal = Deno.stderr.isTerminal();
  let loggedAt = performance.now();
  const onProgress: Plan["onProgress"] = (progress) => {
    const line = words.progress(progress)[lang];
    if (isTerminal) return write(Deno.stderr, [CLEAR_LINE, line]);
    if (performance.now() - loggedAt < LOG_EVERY_MS) return;
    loggedAt = performance.now();
    write(Deno.stderr, [line, "\n"]);
  };
  if (isTerminal) write(Deno.stderr, [words.starting[lang]]);
  try {
    return await mutateCode({ ...plan, onProgress });
  } finally {
    if (isTerminal) write(Deno.stderr, [CLEAR_LINE]);
  }
}
