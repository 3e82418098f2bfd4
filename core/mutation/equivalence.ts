/** Mutants that no case of a sensible size can tell from their measure. `--todo` leaves them out. */
import { holdsFor, order } from "../engine/compare.ts";
import { type Expression, type Measure, scansOf } from "../measure/plan.ts";
import { isNumber, sameJson } from "../value.ts";
import { reachesEveryFloat } from "./literals.ts";
import { Subject } from "./subject.ts";
import { firstDifference, type Mutant, nodeAt } from "./tree.ts";

const REQUIREMENT_MUTANTS = ["quitar_requiere", "quitar_requisitos_de_evidencia"];
const SUMMARY_SWAP =
  /^(agregado:3\.1:(max|min|suma|promedio|mediana|percentil)→|(maximo|minimo|promedio|suma_de_indicadores)_por_m)/;

export function isBeyondNotice(measure: Measure, mutant: Mutant): boolean {
  // The threshold's own literal mutant, which takes a step that rows can reach, stands in for this one.
  if (mutant.name === "aflojar_umbral" && typeof measure.limit === "number" && !reachesEveryFloat(measure)) return true;
  if (REQUIREMENT_MUTANTS.includes(mutant.name)) return failsAlikeOnNoRows(measure);
  if (SUMMARY_SWAP.test(mutant.name) && summarisesOneRow(measure)) return true;
  return firstDifference(measure.tree, mutant.tree) === "4.2" && isThresholdBehindFilter(measure, mutant);
}

/** A grouping with no key leaves one row, whose largest, smallest and mean values are the same. */
function summarisesOneRow({ steps }: Measure): boolean {
  return steps.findLast((step) => step.kind === "agrupar")?.keys.length === 0;
}

/** Under `>= 0.98`, an empty relation gives 0 and no green, whether it is required or not. */
function failsAlikeOnNoRows(measure: Measure): boolean {
  const sources = scansOf(measure.source).map(({ relation }) => relation);
  const onlyWantsRows = measure.requirements.every(({ relation, condition }) =>
    !condition && sources.includes(relation)
  );
  return onlyWantsRows && isNumber(measure.limit) && !new Subject(measure).passes(0n);
}

/** After `where x > 90`, `max(x)` is 0 or above 90, so thresholds of 89 and 90 always agree. */
function isThresholdBehindFilter(measure: Measure, mutant: Mutant): boolean {
  const { summary, steps, comparator, limit, tree } = measure;
  const moved = nodeAt(mutant.tree, "4.2");
  if (!isNumber(limit) || !isNumber(moved) || !["max", "min"].includes(summary.aggregate)) return false;
  const passes = (value: bigint | number, bound: bigint | number) => holdsFor(comparator, order("", value, bound));
  if (passes(0n, limit) !== passes(0n, moved)) return false;

  const keepsOnlyRed = (filter: Expression): boolean => {
    if (filter.kind === "y") return filter.operands.some(keepsOnlyRed);
    if (filter.kind !== "compare") return false;
    const [quantity, bound] = filter.operands.map(({ path }) => nodeAt(tree, path));
    if (!isNumber(bound) || !sameJson(quantity, nodeAt(tree, summary.expression.path))) return false;
    if (comparator === "<=" && filter.comparator === ">") return bound >= limit && bound >= moved;
    return comparator === ">=" && filter.comparator === "<" && bound <= limit && bound <= moved;
  };
  const sinceGrouping = steps.slice(steps.findLastIndex((step) => step.kind === "agrupar") + 1);
  return sinceGrouping.some((step) => step.kind === "donde" && keepsOnlyRed(step.predicate));
}
