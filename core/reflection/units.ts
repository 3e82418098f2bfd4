/** Units are opaque: nothing is converted or multiplied, and no evaluation changes. They only feed `cantidad_comparada`. */
import { allScans, type Expression, expressionsOf, type Measure, subexpressions } from "../measure/plan.ts";
import { allFields, type Declaration } from "../relation/declaration.ts";
import type { Unit } from "../scalars/function.ts";
import { isCondition } from "../search/conditions.ts";
import { DIMENSIONLESS, NO_UNIT } from "../vocabulary.ts";
import { RESERVED_RELATIONS } from "./relations.ts";

const PROCESS_RELATIONS =
  "afirmacion alcanzable archivo cambio corrida_mutacion hallazgo hecho_historia importa modulo mutante paquete veredicto"
    .split(" ");

/** Those of the time differences, which a declaration may give in English. */
const TIME_UNITS = new Map([["days", "dias"], ["hours", "horas"], ["seconds", "segundos"]]);

const COUNTS = ["contar", "contar_distintos"];

/** The unit of the threshold, then of each comparison in the steps, outermost first. */
export function comparedUnits(
  measure: Measure,
  declarations: ReadonlyMap<string, Declaration>,
): (string | undefined)[] {
  const relations = new Map(allScans(measure).map((scan) => [scan.alias, scan.relation]));

  const unitOf = (node: Expression, columns: ReadonlyMap<string, string>): Unit => {
    if (node.kind === "literal") return null;
    if (node.kind === "column") return columns.get(node.name);
    if (node.kind === "field") return fieldUnit(relations.get(node.alias) ?? "", node.name, declarations);
    if (node.kind === "row") return DIMENSIONLESS;
    if (node.kind === "if" || node.kind === "or_else") {
      return choiceUnit(node.operands.slice(-2).map((operand) => unitOf(operand, columns)));
    }
    return node.kind === "call" ? callUnit(node, node.operands.map((operand) => unitOf(operand, columns))) : undefined;
  };

  const columns = new Map<string, string>(), none = new Map<string, string>();
  for (const step of measure.steps) {
    if (step.kind !== "agrupar") continue;
    for (const { name, expression } of step.keys) columns.set(name, unitOf(expression, none) ?? NO_UNIT);
    for (const { name, aggregate, expression } of step.aggregates) {
      columns.set(
        name,
        COUNTS.includes(aggregate)
          ? DIMENSIONLESS
          : unitOf(expression, none) ?? (aggregate === "suma" ? DIMENSIONLESS : NO_UNIT),
      );
    }
  }
  const { aggregate, expression } = measure.summary;
  const isShare = aggregate === "promedio" && isCondition(expression);
  const comparisons = measure.steps.flatMap(expressionsOf).flatMap((each) => subexpressions(each)).flatMap((node) =>
    node.kind === "compare" ? [node.operands] : []
  );
  return [
    COUNTS.includes(aggregate) || isShare ? DIMENSIONLESS : unitOf(expression, columns) ?? undefined,
    ...comparisons.map(([left, right]) => compared(unitOf(left, columns), unitOf(right, columns))),
  ];
}

function choiceUnit([a, b]: readonly Unit[]): Unit {
  return a === null && b === null ? DIMENSIONLESS : combined(a, b);
}

function callUnit({ scalar, operands }: Extract<Expression, { kind: "call" }>, units: readonly Unit[]): Unit {
  const { unit, argumentUnits = [] } = scalar;
  if (scalar.deriveUnit) return scalar.deriveUnit(units) ?? undefined;
  if (unit === undefined) return operands.length < 2 ? undefined : combined(units[0], units[1]);
  const fits = (operand: Expression, i: number): boolean =>
    units[i] === null || isSame(operand.kind === "fact" ? NO_UNIT : units[i], argumentUnits[i]);
  return operands.length <= argumentUnits.length && operands.every(fits) ? unit : undefined;
}

function fieldUnit(relation: string, field: string, declarations: ReadonlyMap<string, Declaration>): Unit {
  const declaration = declarations.get(relation);
  const declared = declaration && allFields(declaration).find(({ name }) => name === field);
  return declared?.unit ??
    (RESERVED_RELATIONS.has(relation) || PROCESS_RELATIONS.includes(relation) ? NO_UNIT : undefined);
}

function isSame(a: Unit, b: Unit): boolean {
  return a === b || (!!a && !!b && (TIME_UNITS.get(a) === b || TIME_UNITS.get(b) === a));
}

function combined(a: Unit, b: Unit): string | undefined {
  if (a === null || b === null || isSame(a, b)) return a ?? b ?? undefined;
  return [a, b].includes(DIMENSIONLESS) && [a, b].includes(NO_UNIT) ? NO_UNIT : undefined;
}

function compared(a: Unit, b: Unit): string | undefined {
  if (a === undefined || b === undefined) return undefined;
  return a === null || b === null || isSame(a, b)
    ? a ?? b ?? undefined
    : a === DIMENSIONLESS
    ? b
    : b === DIMENSIONLESS
    ? a
    : undefined;
}
