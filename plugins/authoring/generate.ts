import { measureNamed } from "../../app/judge.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { casesOf, loadStored } from "../../app/test/stored.ts";
import { type Case, checkCase } from "../../core/corpus/case.ts";
import { collecting, type Diagnostic } from "../../core/diagnostic.ts";
import { evaluate, type Verdict } from "../../core/engine/evaluate.ts";
import { compileMeasure } from "../../core/measure/compile.ts";
import { changesBehaviour, detect, kills, mutantsOf } from "../../core/mutation/run.ts";
import { thoroughMutantsOf } from "../../core/mutation/thorough.ts";
import { mutantId } from "../../core/reflection/results.ts";
import { findEvidence } from "../../core/search/search.ts";
import { evidenceFrom } from "../../core/store/evidence.ts";
import type { JsonObject } from "../../core/value.ts";
import type { Notice } from "../../report/model.ts";
import { caseWords as words } from "./messages.ts";
import { caseDocument, caseFile, created, freeNumber, numbered, splitId } from "./new_case.ts";

/** Writes a case for each surviving mutant that no earlier one kills. Exits 1 if some still survive. */
export async function generateCases(input: { id: string; isThorough: boolean }, context: Context): Promise<Notice> {
  const { lang } = context;
  const project = await context.project();
  const measure = measureNamed(project, input.id);
  const { root, language, declarations, config } = project;
  const { limits } = language;
  const [group, name] = splitId(measure.id);
  const cases = casesOf(await loadStored(project), measure.id);
  const examples = cases.flatMap(({ document }) =>
    document.has("evidencia") ? [document.get("evidencia") as JsonObject] : []
  );
  const prefix = `${group.replace(/_+/g, "-")}-gen-`.replace("--", "-");
  const files: Record<string, string> = {};
  const faults: Diagnostic[] = [];
  let number = freeNumber(root, prefix);

  for (const mutant of (input.isThorough ? thoroughMutantsOf : mutantsOf)(measure)) {
    const id = mutantId({ measure, name: mutant.name });
    const compiled = collecting([], () => compileMeasure(mutant.tree, language));
    const isKilledBy = ({ evidence, expected }: Case): boolean => {
      const baseline = evaluate(measure, evidence);
      return baseline.kind !== "error" && (baseline.kind === "green") === (expected === "green") &&
        kills(detect(compiled, evidence, baseline));
    };
    if (config.equivalents.has(id) || cases.some(isKilledBy)) continue;
    const space = { measures: [measure, compiled ?? measure], examples, declarations, limits };
    const search = (tells: typeof kills): JsonObject | undefined =>
      findEvidence(space, (evidence) => {
        const baseline = evaluate(measure, evidence);
        return baseline.kind !== "error" && tells(detect(compiled, evidence, baseline));
      });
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
  const notice = created(files, words.generated(Object.keys(files).length, faults.length));
  return { ...notice, exitCode: faults.length > 0 ? 1 : 0, faults };
}
