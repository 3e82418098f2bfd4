import { collecting } from "../../core/diagnostic.ts";
import { writeJson } from "../../core/json/write.ts";
import type { Measure } from "../../core/measure/plan.ts";
import type { TestedMutant } from "../../core/mutation/run.ts";
import { firstDifference, type Mutant } from "../../core/mutation/tree.ts";
import type { Json } from "../../core/value.ts";
import { splitLines } from "../../dsl/lines.ts";
import type { Loaded } from "../../dsl/load.ts";
import { printMeasure } from "../../dsl/measure/print.ts";
import type { Survivor } from "../../report/model.ts";
import { englishSource, isBuiltIn } from "../project/in_english.ts";
import type { Project } from "../project/project.ts";

export function describeSurvivor(project: Project, mutant: TestedMutant): Survivor {
  const { measure } = mutant;
  const loaded = project.measures.get(measure.id)!;
  const { document } = loaded;
  const changed = changedLines(project, measure, mutant);
  const span = document.spans.find(measure.tree, firstDifference(measure.tree, mutant.tree));
  // A clause that a macro rebuilds has no span, though the file may hold it word for word.
  const index = splitLines(document.text).findIndex((line) => line.trim() === changed.before[0]);
  const line = span?.line ?? (index < 0 ? undefined : index + 1);
  const inEnglish = isBuiltIn(loaded) ? changeInEnglish(loaded, mutant) : undefined;
  return { mutant, file: document.file, line, ...changed, inEnglish };
}

function changeInEnglish(loaded: Loaded<Measure>, mutant: Mutant): Survivor["inEnglish"] {
  const linesOf = (tree: Json[]): string[] => splitLines(englishSource(loaded, tree).text).map((line) => line.trim());
  const before = linesOf(loaded.value.tree);
  const after = collecting([], () => linesOf(mutant.tree));
  return after && { file: englishSource(loaded).file, before: without(before, after), after: without(after, before) };
}

/** The mutant as the lines that it changes in the measure, written out in full. */
export function changedLines(project: Project, measure: Measure, mutant: Mutant): Pick<Survivor, "before" | "after"> {
  const { surface } = project.measures.get(measure.id)!.document;
  const linesOf = (tree: Json[]): string[] =>
    (collecting([], () => printMeasure(tree, project.macros, surface)) ?? tree.map(writeJson)).map((line) =>
      line.trim()
    );
  const before = linesOf(measure.tree);
  const after = linesOf(mutant.tree);
  return { before: without(before, after), after: without(after, before) };
}

function without(lines: readonly string[], others: readonly string[]): string[] {
  const unmatched = [...others];
  return lines.filter((line) => !unmatched.includes(line) || !unmatched.splice(unmatched.indexOf(line), 1));
}
