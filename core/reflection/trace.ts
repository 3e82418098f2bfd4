/** The evaluator watched from outside: it is run on parts of a plan, and on plans with counters in them. */
import type { Trial } from "../corpus/acceptance.ts";
import { evaluate, type Outcome } from "../engine/evaluate.ts";
import { type Expression, type Measure, type Source, stagesOf, type Step, subexpressions } from "../measure/plan.ts";
import type { Evidence } from "../store/evidence.ts";
import type { Row, Sensors } from "./relations.ts";

/** The rows that come out of `source` and `steps`, as the witnesses of a count. */
export function rowsAfter(measure: Measure, source: Source, steps: readonly Step[], evidence: Evidence): Outcome {
  const summary = { ...measure.summary, aggregate: "contar" } as const;
  return evaluate({ ...measure, source, steps, summary, comparator: "<=", limit: 0n, requirements: [] }, evidence);
}

export function traceSensors(trials: readonly Trial[]): Sensors {
  const runs = trials.flatMap(({ measure, outcome, case: each }) =>
    measure && (outcome?.kind === "green" || outcome?.kind === "red") ? [{ measure, evidence: each.evidence }] : []
  );
  const size = (outcome: Outcome): number => outcome.kind === "error" ? -1 : outcome.witnesses.length;
  return {
    paso: () =>
      runs.flatMap(({ measure, evidence }) => {
        const { source, steps } = measure, stages = [source, ...steps];
        const sizes = stages.map((_, t) => size(rowsAfter(measure, source, steps.slice(0, t), evidence)));
        return stages.map(({ kind }, t) => ({
          t,
          operador: kind,
          filas_antes: sizes[t - 1] ?? 0,
          filas_despues: sizes[t],
        }));
      }),
    producto: () =>
      runs.flatMap(({ measure, evidence }) => {
        const rows = (source: Source): number => size(rowsAfter(measure, source, [], evidence));
        const products = (source: Source): Row[] =>
          source.kind === "de" ? [] : [...products(source.left), ...products(source.right), {
            izquierda: rows(source.left),
            derecha: rows(source.right),
            salida: rows(source),
          }];
        return products(measure.source);
      }),
    nodo: () => runs.flatMap(({ measure, evidence }) => logicRows(measure, evidence)),
  };
}

/** For each `y` and `o` of a filter that ran, how many of its operands the evaluator asked for. */
function logicRows(measure: Measure, evidence: Evidence): Row[] {
  const reached = new Set<string>();
  const watched = (node: Expression): Expression => {
    if (!("operands" in node)) return node;
    const operands = node.operands.map((operand): Expression => {
      if (node.kind !== "y" && node.kind !== "o") return watched(operand);
      const scalar = {
        name: "",
        fewestArguments: 1,
        mostArguments: 1,
        call: <T>([value]: readonly T[]): T => (reached.add(operand.path), value),
      };
      return { kind: "call", scalar, operands: [watched(operand)], path: operand.path };
    });
    return { ...node, operands };
  };
  evaluate({
    ...measure,
    steps: measure.steps.map((step) => "predicate" in step ? { ...step, predicate: watched(step.predicate) } : step),
  }, evidence);
  return measure.steps.flatMap((step) => "predicate" in step ? subexpressions(step.predicate) : []).flatMap((node) => {
    if (node.kind !== "y" && node.kind !== "o") return [];
    // What follows a guard is owed an evaluation only on the rows that reach it.
    const owed = stagesOf(node).filter((stage) => stage.some((operand) => reached.has(operand.path))).flat();
    const evaluados = owed.filter((operand) => reached.has(operand.path)).length;
    return evaluados === 0 ? [] : [{ cabeza: node.kind, declarados: owed.length, evaluados }];
  });
}
