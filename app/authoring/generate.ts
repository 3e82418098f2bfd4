import { type Case, checkCase } from "../../core/corpus/case.ts";
import { collecting, type Diagnostic, type Lang } from "../../core/diagnostic.ts";
import { evaluate, type Verdict } from "../../core/engine/evaluate.ts";
import { compileMeasure } from "../../core/measure/compile.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { changesBehaviour, detect, kills, mutantsOf } from "../../core/mutation/run.ts";
import { thoroughMutantsOf } from "../../core/mutation/thorough.ts";
import { mutantId } from "../../core/reflection/results.ts";
import { findEvidence } from "../../core/search/search.ts";
import { type Evidence, evidenceFrom } from "../../core/store/evidence.ts";
import type { JsonObject } from "../../core/value.ts";
import type { Notice } from "../../report/model.ts";
import type { Project } from "../project/project.ts";
import { casesOf, loadStored } from "../test/stored.ts";
import { caseWords as words } from "./messages.ts";
import { caseDocument, caseFile, freeNumber, numbered, splitId } from "./new_case.ts";
import { created } from "./scaffold.ts";

/** Writes a case for each surviving mutant that no earlier one kills. Exits 1 if some still survive. */
export async function generateCases(
  project: Project,
  measure: Measure,
  isThorough: boolean,
  lang: Lang,
): Promise<Notice> {
  const { root, language, declarations, config } = project, { limits } = language, [group, name] = splitId(measure.id);
  const cases = casesOf(await loadStored(project), measure.id);
  const examples = cases.flatMap(({ document }) =>
    document.has("evidencia") ? [document.get("evidencia") as JsonObject] : []
  );
  const prefix = `${group.replace(/_+/g, "-")}-gen-`.replace("--", "-"),
    files: Record<string, string> = {},
    faults: Diagnostic[] = [];
  let number = freeNumber(root, prefix);

  for (const mutant of (isThorough ? thoroughMutantsOf : mutantsOf)(measure)) {
    const id = mutantId({ measure, name: mutant.name }),
      compiled = collecting([], () => compileMeasure(mutant.tree, language));
    const isKilledBy = ({ evidence, expected }: Case): boolean => {
      const baseline = evaluate(measure, evidence);
      return baseline.kind !== "error" && (baseline.kind === "green") === (expected === "green") &&
        kills(detect(compiled, evidence, baseline));
    };
    if (config.equivalents.has(id) || cases.some(isKilledBy)) continue;
    const search = (tells: typeof kills): JsonObject | undefined =>
      findEvidence(
        { measures: [measure, compiled ?? measure], examples, declarations, limits },
        (evidence: Evidence) => {
          const baseline = evaluate(measure, evidence);
          return baseline.kind !== "error" && tells(detect(compiled, evidence, baseline));
        },
      );
    // A case that turns the verdict is the easiest to check, and a crash is the weakest kill.
    const evidence = search((each) => each.flipsVerdict) ?? search(changesBehaviour) ?? search(kills);
    if (!evidence) {
      faults.push(words.unkillable(id));
      continue;
    }
    const document = caseDocument(root, {
      id: prefix + numbered(number++, name),
      measureId: measure.id,
      outcome: (evaluate(measure, evidenceFrom(evidence, limits)) as Verdict).kind,
      provenance: "generada",
      detectedBy: "mutacion",
      title: words.generatedTitle(mutant.name),
      symptom: words.generatedSymptom,
      lesson: words.generatedLesson,
      evidence,
    }, lang);
    cases.push(checkCase(document, limits));
    Object.assign(files, caseFile(root, group, document, lang));
  }
  return {
    ...created(files, words.generated(Object.keys(files).length, faults.length)),
    exitCode: faults.length > 0 ? 1 : 0,
    faults,
  };
}
