import { collecting } from "../../core/diagnostic.ts";
import { writeJson } from "../../core/json/write.ts";
import type { TestedMutant } from "../../core/mutation/run.ts";
import { firstDifference } from "../../core/mutation/tree.ts";
import type { Json } from "../../core/value.ts";
import { printMeasure } from "../../dsl/measure/print.ts";
import type { Survivor } from "../../report/model.ts";
import type { Project } from "../project/project.ts";

/** The mutant as the lines that it changes in the measure, written out in full. */
export function describeSurvivor(project: Project, mutant: TestedMutant): Survivor {
  const { document } = project.measures.get(mutant.measure.id)!;
  const linesOf = (tree: Json[]): string[] =>
    (collecting([], () => printMeasure(tree, project.macros, document.surface)) ?? tree.map(writeJson)).map((line) =>
      line.trim()
    );
  const before = linesOf(mutant.measure.tree), after = linesOf(mutant.tree);
  return {
    mutant,
    file: document.file,
    line: document.spans.find(mutant.measure.tree, firstDifference(mutant.measure.tree, mutant.tree))?.line,
    before: without(before, after),
    after: without(after, before),
  };
}

function without(lines: readonly string[], others: readonly string[]): string[] {
  const unmatched = [...others];
  return lines.filter((line) => !unmatched.includes(line) || !unmatched.splice(unmatched.indexOf(line), 1));
}
