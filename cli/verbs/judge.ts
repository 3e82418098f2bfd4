import { chooseMeasures, judgeEvidence } from "../../app/judge.ts";
import type { Report } from "../../report/model.ts";
import { givenEvidence } from "../legacy_evidence.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";

export async function run(invocation: Invocation): Promise<Report> {
  const project = await invocation.project();
  const chosen = chooseMeasures(project, invocation.values(FLAGS.measure));
  const { evidence, notes } = await givenEvidence(invocation, project);
  const hasReferents = evidence.relations.has("referente_declarado");
  const judging = hasReferents ? (await import("../../app/referents.ts")).compareReferents(project, evidence) : project;
  const report = judgeEvidence(judging, evidence, invocation.has(FLAGS.partial), chosen);
  return { ...report, hints: [...report.hints, ...notes] };
}
