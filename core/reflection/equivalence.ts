/** Metamorphic probes: two measures that must mean the same, and whether on some evidence they did. */
import { evaluate, type Outcome } from "../engine/evaluate.ts";
import { conjunctsOf } from "../engine/pairs.ts";
import type { Expression, Measure, Step } from "../measure/plan.ts";
import { sameWitnesses } from "../mutation/witnesses.ts";
import type { Evidence } from "../store/evidence.ts";
import type { Row } from "./relations.ts";

export interface Probe {
  readonly propiedad: string;
  readonly caso: string;
  readonly origen: "catalogo" | "construido";
}

/** `twin` is the error itself when the twin could not even be made. */
export function probeRow(probe: Probe, original: Outcome, twin: Outcome): Row {
  const failed = [original, twin].find((outcome) => outcome.kind === "error");
  const both = original.kind !== "error" && twin.kind !== "error";
  return {
    ...probe,
    evaluo: both,
    error: failed?.diagnostic.message.es ?? "",
    mismo_veredicto: original.kind === twin.kind,
    mismo_valor: both && Object.is(original.value, twin.value),
    mismos_testigos: both && sameWitnesses(original.witnesses, twin.witnesses),
  };
}

/** The laws of the algebra that this measure has the shape to try. */
export function algebraProbes(measure: Measure, evidence: Evidence, caso: string): Row[] {
  const original = evaluate(measure, evidence), { source, steps, summary } = measure;
  if (original.kind === "error") return [];
  const twins: [string, Measure][] = [];
  const split = steps.flatMap((step): Step[] =>
    step.kind === "donde" ? conjunctsOf(step.predicate).map((predicate) => ({ kind: "donde", predicate })) : [step]
  );
  if (split.length > steps.length) twins.push(["donde_compone", { ...measure, steps: split }]);
  // Swapping the sides reorders the rows, which a sum of floats or a tie is entitled to notice.
  if (source.kind === "unir" && summary.aggregate === "contar") {
    twins.push(["unir_conmuta", { ...measure, source: { ...source, left: source.right, right: source.left } }]);
  }
  if (original.witnesses.length > 0) {
    const total: Expression = { kind: "column", name: "total", path: summary.path };
    const grouped: Step = { kind: "agrupar", keys: [], aggregates: [{ ...summary, name: "total" }] };
    twins.push(["agrupar_sin_claves_es_el_resumen_global", {
      ...measure,
      steps: [...steps, grouped],
      summary: { ...summary, aggregate: "max", expression: total },
    }]);
  }
  return twins.map(([propiedad, twin]) =>
    probeRow({ propiedad, caso, origen: "catalogo" }, original, evaluate(twin, evidence))
  );
}
