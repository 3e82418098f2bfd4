/** Which requirements some measure sees and, given evidence, which hold. */
import { messages as appMessages } from "../../app/messages.ts";
import { stateOf } from "../../app/plugin/answer.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { inMeasure, type Project } from "../../app/project/project.ts";
import type { Relations } from "../../catalogs/measures/embedded.ts";
import { isForgiven, judge, type Judgement } from "../../core/judge.ts";
import { coverageOf } from "../../core/requirement.ts";
import { located } from "../../dsl/document.ts";
import { joined, listed } from "../../report/messages.ts";
import type { Finding, FindingsReport } from "../../report/model.ts";
import { explainCommand } from "./explanation.ts";
import { ruleOn, type Ruling } from "./findings.ts";
import { messages } from "./messages.ts";
import { optionalEvidence } from "./optional_evidence.ts";
import { type Requirement, soundRequirements, uncitedMeasures } from "./requirements.ts";

type Citation = Relations["cobertura_cita"];

export async function coverage(_: unknown, context: Context): Promise<FindingsReport> {
  const project = await context.project();
  const evidence = await optionalEvidence(context);
  const requirements = soundRequirements(project);
  const judgement = evidence && judge(project.catalog, evidence);
  const { verdicts = [], errors = [] } = judgement ?? {};
  const citations = requirements.map((requirement) => citationsOf(requirement, project, judgement));
  const errorRows = errors.map(({ measure }) => ({ medida: measure.id, resultado: "error" }));
  const results = [
    ...verdicts.map(({ measure, kind }) => ({ medida: measure.id, resultado: stateOf(kind) })),
    ...errorRows,
  ];
  const ruling = await ruleOn({ cobertura_cita: citations.flat(), cobertura_resultado: results }, context);
  const findings = [
    ...requirements.map((requirement, i) => findingOf(requirement, citations[i], project, ruling)),
    ...errors.map(({ measure, diagnostic }, i): Finding => ({
      id: measure.id,
      status: "fails",
      isForgiven: !ruling.objectionTo(errorRows[i]),
      ...inMeasure(project, measure, diagnostic),
    })),
    ...ruling.ownFindings,
  ];
  const count = (status: Finding["status"]): number => findings.filter((each) => each.status === status).length;
  const closing = [messages.coverageTally(requirements.length, count)];
  const uncited = uncitedMeasures(project, requirements);
  if (uncited.length > 0) closing.push(joined(messages.uncited, uncited.join(", ")));
  const red = verdicts.find((each) =>
    each.kind === "red" && citations.flat().some(({ medida }) => medida === each.measure.id)
  );
  return {
    kind: "findings",
    schema: "oracle.cobertura/v1",
    exitCode: ruling.exitCode,
    findings,
    closing,
    next: red && explainCommand(red.measure.id, context),
    // Another tool parses the Spanish lines.
    isVerbose: context.lang === "es",
  };
}

function citationsOf({ value }: Requirement, { measures }: Project, judgement?: Judgement): Citation[] {
  return value.measuredBy.map((medida) => {
    const verdict = judgement?.verdicts.find(({ measure }) => measure.id === medida);
    const unjudged = judgement ? "sin_juicio" : "sin_pedir";
    return {
      requisito: value.id,
      medida,
      existe: measures.has(medida),
      veredicto: verdict ? stateOf(verdict.kind) : unjudged,
      perdonada: verdict !== undefined && isForgiven(verdict),
    };
  });
}

function findingOf({ value, document }: Requirement, cited: Citation[], project: Project, ruling: Ruling): Finding {
  const place = { id: value.id, file: document.file };
  const idsOf = (rows: Citation[]): string => rows.map(({ medida }) => medida).join(", ");
  const absent = cited.find(({ existe }) => !existe);
  if (absent) {
    const fault = appMessages.unknownMeasure(absent.medida, project.measures.keys());
    const isForgiven = !ruling.objectionTo(absent);
    return { id: value.id, status: "fails", isForgiven, ...located(document, { ...fault, path: "1" }) };
  }
  // In the order of the catalog, as `judge` lists them.
  const reds = [...project.measures.keys()].flatMap((id) =>
    cited.find(({ medida, veredicto }) => medida === id && veredicto === "rojo") ?? []
  );
  if (reds.length > 0) {
    return {
      ...place,
      status: "fails",
      isForgiven: !reds.some(ruling.objectionTo),
      message: messages.red(idsOf(reds)),
    };
  }
  const unjudged = cited.filter(({ veredicto }) => veredicto === "sin_juicio" || veredicto === "sin_evidencia");
  if (unjudged.length > 0) return { ...place, status: "unknown", message: messages.unjudged(idsOf(unjudged)) };
  const gap = value.unmeasured === "" ? [] : [messages.unmeasured(value.unmeasured)];
  const seen = coverageOf(value);
  if (seen === "ninguna") return { ...place, status: "notice", message: gap[0] };
  return { ...place, status: seen === "total" ? "holds" : "partly", message: listed([idsOf(cited), ...gap], "; ") };
}
