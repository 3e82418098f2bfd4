/** A mutant for every literal: each moves as little as some evidence could still notice. */
import { dateAt, dayNumber, isoDate, SECONDS_A_DAY, secondsOf } from "../dates.ts";
import { writeJson } from "../json/write.ts";
import type { Aggregation, Expression, Measure } from "../measure/plan.ts";
import { isNumber, type Scalar } from "../value.ts";
import { turningValues } from "./fallbacks.ts";
import { edited } from "./structural.ts";
import { adjacent, type Mutant, nodeAt, type Remedy, steppedByOne } from "./tree.ts";

/** Which numbers a quantity can take: any that the evidence holds, only whole ones, or only some fractions. */
type Grain = "given" | "whole" | "computed";
type Direction = 1 | -1;

const DIRECTIONS = [-1, 1] as const;
const WHOLE_SCALARS = ["largo", "dias_entre", "segundos_entre"];

export function* literalMutants(measure: Measure): Iterable<Mutant> {
  yield* thresholdMutants(measure);
  yield* percentMutants(measure);
  for (const root of evaluatedExpressions(measure)) yield* mutantsBelow(measure, root, []);
}

/** Whether the measure's value can land on the float next to its threshold. A ratio of two counts cannot. */
export function reachesEveryFloat(measure: Measure): boolean {
  return grainOfAggregate(measure, measure.summary) === "given";
}

/** A count never evaluates its argument, and a constant key makes one group whatever its value. */
function evaluatedExpressions({ steps, summary, requirements }: Measure): Expression[] {
  const argumentOf = ({ aggregate, expression }: Aggregation) => aggregate === "contar" ? [] : [expression];
  return [
    ...steps.flatMap((step) =>
      step.kind !== "agrupar" ? [step.predicate] : [
        ...step.keys.map((key) => key.expression).filter((key) => key.kind !== "literal"),
        ...step.aggregates.flatMap(argumentOf),
      ]
    ),
    ...argumentOf(summary),
    ...requirements.flatMap(({ condition }) => condition ? [condition.predicate] : []),
  ];
}

function* thresholdMutants(measure: Measure): Iterable<Mutant> {
  const { limit, comparator, summary } = measure;
  for (const direction of DIRECTIONS) {
    const moved = movedBound(limit, direction, grainOfAggregate(measure, summary));
    const isLooser = (direction > 0) === (comparator[0] === "<");
    if (moved === undefined) continue;
    yield changed(measure, "cota", "4.2", limit, moved, isLooser ? "red-at-threshold" : "green-at-threshold");
  }
}

function* percentMutants(measure: Measure): Iterable<Mutant> {
  const grouped = measure.steps.flatMap((step) => step.kind === "agrupar" ? step.aggregates : []);
  for (const { aggregate, path } of [...grouped, measure.summary]) {
    if (aggregate !== "percentil") continue;
    const percent = nodeAt(measure.tree, `${path}.3`) as bigint | number;
    for (const moved of DIRECTIONS.map((direction) => movedBound(percent, direction, "computed"))) {
      if (isNumber(moved) && moved >= 0 && moved <= 100) {
        yield changed(measure, "literal", `${path}.3`, percent, moved, "row-at-bound");
      }
    }
  }
}

/** `above` lists the node's ancestors, nearest first. */
function* mutantsBelow(measure: Measure, node: Expression, above: readonly Expression[]): Iterable<Mutant> {
  if ("operands" in node) {
    for (const operand of node.operands) yield* mutantsBelow(measure, operand, [node, ...above]);
  }
  if (node.kind !== "literal" || node.value === null || typeof node.value === "boolean") return;
  const [parent, grandparent] = above;
  const isBound = isNumber(node.value) &&
    (parent?.kind === "compare" || (calls(parent, "mas", "menos") && grandparent?.kind === "compare"));
  for (const other of turningValues(node, node.value, above) ?? alternatives(measure, node, node.value, parent)) {
    const remedy = isNumber(other) || isDate(other) ? "row-at-bound" : "each-branch";
    yield changed(measure, isBound ? "cota" : "literal", node.path, node.value, other, remedy);
  }
}

function alternatives(measure: Measure, node: Expression, value: Scalar, parent: Expression | undefined): Scalar[] {
  if (typeof value === "string" && !isDate(value)) return otherTexts(value, parent);
  const compared = parent?.kind === "compare" ? parent.operands.find((operand) => operand !== node) : undefined;
  const moved = (direction: Direction): Scalar | undefined =>
    calls(parent, "por", "dividir")
      ? movedFactor(value, direction)
      : movedBound(value, direction, compared ? grainOf(measure, compared) : "computed");
  return DIRECTIONS.map(moved).filter((each) => each !== undefined);
}

function changed(measure: Measure, kind: string, path: string, from: Scalar, to: Scalar, remedy: Remedy): Mutant {
  return edited(measure, `${kind}@${path}:${writeJson(from)}→${writeJson(to)}`, remedy, path, to);
}

function calls(node: Expression | undefined, ...names: string[]): boolean {
  return node?.kind === "call" && names.includes(node.scalar.name);
}

function isDate(value: Scalar): value is string {
  return typeof value === "string" && isoDate(value) !== undefined;
}

function movedBound(value: Scalar, direction: Direction, grain: Grain): Scalar | undefined {
  if (isDate(value)) {
    const step = dayNumber(value) === undefined ? 1 : SECONDS_A_DAY;
    return dateAt(secondsOf(isoDate(value)!) + direction * step);
  }
  if (typeof value === "string") return direction > 0 ? `${value}~` : undefined;
  if (typeof value !== "number" || grain === "whole") return steppedByOne(value, direction);
  return grain === "given" ? adjacent(value, direction) : inNextDigit(value, direction);
}

/** A large factor moves by a hundredth: telling 1000 from 999 in a share would take a case of thousands of rows. */
function movedFactor(value: Scalar, direction: Direction): Scalar | undefined {
  if (typeof value !== "bigint") return movedBound(value, direction, "computed");
  const hundredth = (value < 0n ? -value : value) / 100n;
  return value + BigInt(direction) * (hundredth > 1n ? hundredth : 1n);
}

/** By one in the digit after the last one written: 0.02 becomes 0.021 or 0.019. */
function inNextDigit(value: number, direction: Direction): Scalar | undefined {
  const [digits, exponent] = value.toExponential().split("e");
  const decimals = Math.max(1, (digits.split(".")[1]?.length ?? 0) - Number(exponent));
  const moved = Number((value + direction * 10 ** -(decimals + 1)).toPrecision(15));
  return Math.sign(moved - value) === direction ? moved : adjacent(value, direction);
}

/** A longer text matches less. Where a part of a text is sought, a shorter part matches more. */
function otherTexts(text: string, parent: Expression | undefined): string[] {
  const characters = [...text];
  const shorter = [
    ...calls(parent, "empieza_con", "contiene") ? [characters.slice(0, -1).join("")] : [],
    ...calls(parent, "termina_con", "contiene") ? [characters.slice(1).join("")] : [],
  ];
  return [`${text}~`, ...text === "" ? [] : shorter];
}

function grainOf(measure: Measure, node: Expression): Grain {
  if (node.kind === "field") return "given";
  if (node.kind === "literal") return typeof node.value === "number" ? "computed" : "whole";
  if (node.kind === "column") return grainOfColumn(measure, node);
  if (node.kind === "or_else" || node.kind === "if") return "computed";
  if (node.kind !== "call" || WHOLE_SCALARS.includes(node.scalar.name)) return "whole";
  if (calls(node, "absoluto")) return grainOf(measure, node.operands[0]);
  const isExact = calls(node, "mas", "menos", "por", "cerca");
  return isExact && node.operands.every((operand) => grainOf(measure, operand) === "whole") ? "whole" : "computed";
}

function grainOfColumn(measure: Measure, column: Extract<Expression, { kind: "column" }>): Grain {
  // The steps are at 2.2, 2.3 and so on; the summary comes after them all.
  const [inStep, stepIndex] = column.path.split(".").map(Number);
  const earlier = measure.steps.slice(0, inStep === 2 ? stepIndex - 2 : undefined);
  const grouping = earlier.findLast((step) => step.kind === "agrupar");
  const aggregate = grouping?.aggregates.find(({ name }) => name === column.name);
  if (aggregate) return grainOfAggregate(measure, aggregate);
  const key = grouping?.keys.find(({ name }) => name === column.name);
  return key ? grainOf(measure, key.expression) : "given";
}

function grainOfAggregate(measure: Measure, { aggregate, expression }: Aggregation): Grain {
  if (aggregate === "contar" || aggregate === "contar_distintos") return "whole";
  return ["suma", "min", "max"].includes(aggregate) ? grainOf(measure, expression) : "computed";
}
