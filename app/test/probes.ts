/** The `equivalencia` relation: the algebra's laws, and printing then reading, tried on the project's own cases. */
import type { Trial } from "../../core/corpus/acceptance.ts";
import { type Case, checkCase } from "../../core/corpus/case.ts";
import { diagnosticsOf } from "../../core/diagnostic.ts";
import { evaluate, type Outcome } from "../../core/engine/evaluate.ts";
import { compileMeasure } from "../../core/measure/compile.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { mutantsOf } from "../../core/mutation/run.ts";
import { algebraProbes, type Probe, probeRow } from "../../core/reflection/equivalence.ts";
import type { Row } from "../../core/reflection/relations.ts";
import { isNode, type Json, type JsonObject } from "../../core/value.ts";
import { printTree, type SourceText } from "../../dsl/document.ts";
import { loadCase, type Loaded, loadMeasure } from "../../dsl/load.ts";
import type { Project } from "../project/project.ts";

/** Texts that a table's cell must survive. */
const AWKWARD_CELLS: Json[] = ['a, "b"', "# c\n", 1.0, 10n ** 20n];

export function probeRows(
  { measures, macros, language }: Project,
  cases: readonly Loaded<Case>[],
  trials: readonly Trial[],
): Row[] {
  const probed = new Set<Measure>();
  return trials.flatMap(({ case: each, measure }, i) => {
    if (!measure) return [];
    const { document } = measures.get(measure.id)!, rows = algebraProbes(measure, each.evidence, each.id);
    const probe = (propiedad: string, origen: Probe["origen"], original: Outcome, twin: () => Outcome): void => {
      if (original.kind !== "error") {
        rows.push(probeRow({ propiedad, caso: each.id, origen }, original, outcomeOrFault(twin)));
      }
    };
    const printed = (kind: "measure" | "case", tree: Json): SourceText => ({
      file: "",
      text: printTree(kind, tree, macros, document.surface),
    });
    const reread = (tree: Json) => (): Outcome =>
      evaluate(loadMeasure(printed("measure", tree), macros, language).value, each.evidence);
    const rereadCase = (tree: Json) => (): Outcome =>
      evaluate(measure, loadCase(printed("case", tree), language.limits).value.evidence);

    const outcome = evaluate(measure, each.evidence);
    probe("sintaxis_ida_y_vuelta", "catalogo", outcome, reread(document.tree));
    probe("sintaxis_casos_ida_y_vuelta", "catalogo", outcome, rereadCase(cases[i].document.tree));
    if (!isNode(document.tree, "medida")) {
      probe("una_macro_equivale_a_su_expansion", "catalogo", outcome, reread(measure.tree));
    }
    if (probed.size === probed.add(measure).size) return rows;
    // Mutants are measures that nobody wrote, so they reach shapes that the catalog lacks.
    for (const { tree } of mutantsOf(measure)) {
      const ofMutant = outcomeOrFault(() => evaluate(compileMeasure(tree, language), each.evidence));
      probe("sintaxis_ida_y_vuelta", "construido", ofMutant, reread(tree));
    }
    const awkward = withAwkwardCells(each.document);
    const ofAwkward = evaluate(measure, checkCase(awkward, language.limits).evidence);
    probe("sintaxis_casos_ida_y_vuelta", "construido", ofAwkward, rereadCase(awkward));
    return rows;
  });
}

function outcomeOrFault(work: () => Outcome): Outcome {
  try {
    return work();
  } catch (error) {
    return { kind: "error", diagnostic: diagnosticsOf(error)[0] };
  }
}

function withAwkwardCells(document: JsonObject): JsonObject {
  const widened = (fact: Json, i: number): Json =>
    fact instanceof Map
      ? new Map([...fact, ...AWKWARD_CELLS.map((cell, j) => [`extra ${(i + j) % 5}`, cell] as const)])
      : fact;
  const evidence = [...document.get("evidencia") as JsonObject].map(([name, facts]) =>
    [name, (facts as Json[]).map(widened)] as const
  );
  return new Map(document).set("evidencia", new Map(evidence));
}
