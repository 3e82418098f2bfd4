import { type Diagnostic, failIfAny } from "../../core/diagnostic.ts";
import { isForgiven, judge } from "../../core/judge.ts";
import { coverageOf } from "../../core/requirement.ts";
import { suggest } from "../../core/suggest.ts";
import { located } from "../../dsl/document.ts";
import type { Finding, FindingsReport } from "../../report/model.ts";
import { joined, listed } from "../../report/messages.ts";
import { messages } from "../../app/messages.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { messages as words } from "./messages.ts";
import { optionalEvidence } from "./optional_evidence.ts";
import { inMeasure } from "../../app/project/project.ts";
import { loadRequirements } from "../../app/project/requirements.ts";

/** Which requirements some measure sees and, given evidence, which hold. */
export async function coverage(_: unknown, context: Context): Promise<FindingsReport> {
  const project = await context.project();
  const evidence = await optionalEvidence(context);
  const faults: Diagnostic[] = [], requirements = loadRequirements(project.root, faults);
  failIfAny(faults);
  const judgement = evidence && judge(project.catalog, evidence);
  const findings = requirements.map(({ value, document }): Finding => {
    const { id, measuredBy, unmeasured } = value, { file } = document;
    const unknown = measuredBy.find((each) => !project.measures.has(each));
    if (unknown !== undefined) {
      return {
        id,
        status: "fails",
        ...located(document, {
          ...messages.unknownMeasure(unknown, suggest(unknown, project.measures.keys())),
          path: "1",
        }),
      };
    }
    const seen = coverageOf(value), gap = unmeasured === "" ? [] : [words.unmeasured(unmeasured)];
    if (seen === "ninguna") return { id, file, status: "notice", message: gap[0] };
    const holding: Finding = {
      id,
      file,
      status: seen === "total" ? "holds" : "partly",
      message: listed([measuredBy.join(", "), ...gap], "; "),
    };
    if (!judgement) return holding;
    const verdicts = judgement.verdicts.filter(({ measure }) => measuredBy.includes(measure.id)),
      reds = verdicts.filter(({ kind }) => kind === "red");
    if (reds.length > 0) {
      return {
        id,
        file,
        status: "fails",
        isForgiven: reds.every(isForgiven),
        message: words.red(reds.map(({ measure }) => measure.id).join(", ")),
      };
    }
    const unjudged = measuredBy.filter((each) =>
      !verdicts.some(({ measure, kind }) => measure.id === each && kind === "green")
    );
    return unjudged.length === 0
      ? holding
      : { id, file, status: "unknown", message: words.unjudged(unjudged.join(", ")) };
  });
  for (const { measure, diagnostic } of judgement?.errors ?? []) {
    findings.push({ id: measure.id, status: "fails", ...inMeasure(project, measure, diagnostic) });
  }

  const cited = new Set(requirements.flatMap(({ value }) => value.measuredBy));
  const uncited = project.ownMeasures.map(({ value }) => value.id).filter((id) => !cited.has(id));
  const isStarved = judgement?.verdicts.some(({ measure, kind }) => kind === "no-evidence" && cited.has(measure.id));
  const tally = (status: Finding["status"]): number => findings.filter((finding) => finding.status === status).length;
  return {
    kind: "findings",
    schema: "oracle.cobertura/v1",
    exitCode: isStarved || findings.some((finding) => finding.status === "fails" && !finding.isForgiven) ? 1 : 0,
    findings,
    closing: [
      words.tally(
        requirements.length,
        tally("holds"),
        tally("partly"),
        tally("notice"),
        tally("unknown"),
        tally("fails"),
      ),
      ...uncited.length > 0 ? [joined(words.uncited, uncited.join(", "))] : [],
    ],
  };
}
