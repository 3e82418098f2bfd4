import { type EngineJudgingInput, refuseEngineFlags } from "../../app/engines/input.ts";
import { Purpose } from "../../app/evidence/fast/purpose.ts";
import { givenEvidence } from "../../app/evidence/given.ts";
import type { EvidenceInput } from "../../app/evidence/input.ts";
import { chooseMeasures, judgeEvidence } from "../../app/judge.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { isForgiven, type Judged } from "../../core/judge.ts";
import type { JudgeReport } from "../../report/model.ts";
import { explainCommand } from "./explanation.ts";
import { keepsOriginalListing } from "./original_listing.ts";

interface Input extends EvidenceInput, EngineJudgingInput {
  readonly ids: readonly string[];
  readonly isPartial: boolean;
}

export async function judgeGiven(input: Input, context: Context): Promise<JudgeReport> {
  const project = await context.project(input.ids.length > 0 ? { onlyMeasures: input.ids } : undefined);
  const chosen = chooseMeasures(project, input.ids);
  const isVerbose = keepsOriginalListing(project.config, context.lang);
  if (input.engine !== undefined) {
    const { judgeOnEngine } = await import("../../app/engines/judge.ts");
    return { ...await judgeOnEngine(input.engine, input, project, chosen, context), isVerbose };
  }
  refuseEngineFlags(input);
  const purpose = new Purpose(
    (chosen ?? project.catalog.measures).flatMap((each) => [each, each.canonical ?? []].flat()),
  );
  const { evidence, notes } = await givenEvidence(input, project, context, chosen, purpose);
  const hasReferents = evidence.relations.has("referente_declarado");
  const judging = hasReferents ? (await import("./referents.ts")).compareReferents(project, evidence) : project;
  const report = judgeEvidence(judging, evidence, input.isPartial, chosen);
  const read = [...evidence.relations].map(([relation, table]) => ({
    relation,
    rows: table.length,
    files: table.files(),
  }));
  const isOwn = ({ measure }: Judged): boolean => !project.catalog.inherited.has(measure.id);
  const red = report.verdicts.find((each) => each.kind === "red" && !isForgiven(each) && isOwn(each));
  const next = red && explainCommand(red.measure.id, context);
  return { ...report, read, hints: [...report.hints, ...notes], isVerbose, next };
}
