/** Tables for `oracle sql` with no engine to ask. A column's type is as declared, or else as the measures use it. */
import { Fault } from "../../core/diagnostic.ts";
import { allScans, type Expression, expressionsOf, type Measure, subexpressions } from "../../core/measure/plan.ts";
import type { Dialect } from "../../core/sql/dialect.ts";
import { floatLiteral } from "../../core/sql/numbers.ts";
import { type SqlTable, tableOfColumns } from "../../core/sql/table.ts";
import { cast, not, stored, type Term, when } from "../../core/sql/term.ts";
import type { TableRequest } from "./engine.ts";
import { messages } from "./messages.ts";

/** `any` is a column that is only asked for, grouped by or matched with another such. It is read as text. */
export type AssumedType = "integer" | "float" | "number" | "text" | "boolean" | "any";

const DECLARED: Readonly<Record<string, AssumedType>> = {
  entero: "integer",
  flotante: "float",
  texto: "text",
  booleano: "boolean",
  dinero: "float",
  numero: "number",
};
const ARITHMETIC = ["mas", "menos", "por", "cerca", "dividir", "absoluto"];
const ON_TEXT_TO_NUMBER = ["largo", "dias_entre", "horas_entre", "segundos_entre", "numero"];
const ON_TEXT_TO_TEXT = ["minusculas", "fecha", "hoy"];

/** The type of each field, by `fieldKey`. */
export function assumedTypes(
  measures: readonly Measure[],
  requests: readonly TableRequest[],
): Map<string, AssumedType> {
  const types = new Map<string, AssumedType>();
  for (const { relation, expectation } of requests) {
    for (const [field, { type }] of expectation?.declared ?? []) {
      types.set(fieldKey(relation, field), DECLARED[type] ?? "text");
    }
  }
  // What one comparison shows may settle the other side of another, so this goes on until nothing is learnt.
  for (const orderedIsNumber of [false, true]) {
    for (let known = -1; known < types.size;) {
      known = types.size;
      for (const measure of measures) learnFrom(measure, types, orderedIsNumber);
    }
  }
  return types;
}

export function fieldKey(relation: string, field: string): string {
  return JSON.stringify([relation, field]);
}

function learnFrom(measure: Measure, types: Map<string, AssumedType>, orderedIsNumber: boolean): void {
  const conditions = measure.requirements.flatMap(({ relation, condition }) =>
    condition ? { relation, ...condition } : []
  );
  const scans = [...allScans(measure), ...conditions];
  const groups = measure.steps.filter((step) => step.kind === "agrupar");
  const aggregates = [...groups.flatMap((step) => step.aggregates), measure.summary];
  const passesOn = ({ aggregate }: { aggregate: string }): boolean => aggregate === "min" || aggregate === "max";
  const behind = new Map(
    groups.slice(0, 1).flatMap((step) => [...step.keys, ...step.aggregates.filter(passesOn)])
      .filter(({ expression }) => expression.kind !== "column").map(({ name, expression }) => [name, expression]),
  );
  const keyOf = (node: Expression): string | undefined => {
    if (node.kind === "column") return behind.has(node.name) ? keyOf(behind.get(node.name)!) : undefined;
    const scan = node.kind === "field" ? scans.find(({ alias }) => alias === node.alias) : undefined;
    return scan && node.kind === "field" ? fieldKey(scan.relation, node.name) : undefined;
  };
  const typeOf = (node: Expression): AssumedType | undefined => {
    if (node.kind === "literal") return typeOfValue(node.value);
    if (node.kind === "field" || node.kind === "column") return keyOf(node) ? types.get(keyOf(node)!) : "number";
    if (node.kind !== "call") {
      return choicesOf(node)?.map(typeOf).find(Boolean) ?? (choicesOf(node) ? undefined : "boolean");
    }
    const { name } = node.scalar;
    if (name === "mas" && node.operands.some((operand) => typeOf(operand) === "text")) return "text";
    return [...ARITHMETIC, ...ON_TEXT_TO_NUMBER].includes(name)
      ? "number"
      : ON_TEXT_TO_TEXT.includes(name)
      ? "text"
      : "boolean";
  };
  const learn = (node: Expression, type: AssumedType | undefined): void => {
    const key = keyOf(node);
    if (key && type && !types.has(key)) types.set(key, type === "integer" || type === "float" ? "number" : type);
    for (const choice of choicesOf(node) ?? []) learn(choice, type);
  };
  const learnAlike = (nodes: readonly Expression[], otherwise?: AssumedType): void => {
    const type = nodes.map(typeOf).find(Boolean) ?? otherwise;
    for (const node of nodes) learn(node, type);
  };
  const ordered = orderedIsNumber ? "number" : undefined;

  const predicates = [...measure.steps.filter((step) => step.kind !== "agrupar"), ...conditions].map((each) =>
    each.predicate
  );
  for (const predicate of predicates) learn(predicate, "boolean");
  if (passesOn(measure.summary)) learn(measure.summary.expression, typeOfValue(measure.limit));
  for (const each of aggregates) {
    if (!each.aggregate.startsWith("contar")) learn(each.expression, ordered);
  }
  const roots = [...measure.steps.flatMap(expressionsOf), measure.summary.expression, ...predicates];
  for (const node of roots.flatMap((root) => subexpressions(root))) {
    if (node.kind === "compare") learnAlike(node.operands, /[<>]/.test(node.comparator) ? ordered : undefined);
    else if (node.kind === "among") learnAlike(node.operands);
    else if (node.kind === "or_else") learnAlike(node.operands);
    else if (node.kind === "if") learn(node.operands[0], "boolean");
    else if (node.kind === "y" || node.kind === "o" || node.kind === "no") {
      for (const each of node.operands) learn(each, "boolean");
    } else if (node.kind === "call" && node.scalar.name !== "tiene") {
      const type = ARITHMETIC.includes(node.scalar.name) ? typeOf(node) : "text";
      for (const each of node.operands) learn(each, type);
    }
  }
}

/** The operands whose values a node passes on. */
function choicesOf(node: Expression): readonly Expression[] | undefined {
  return node.kind === "or_else" ? node.operands : node.kind === "if" ? node.operands.slice(1) : undefined;
}

function typeOfValue(value: unknown): AssumedType | undefined {
  return value === null
    ? undefined
    : typeof value === "string"
    ? "text"
    : typeof value === "boolean"
    ? "boolean"
    : "number";
}

export function assumedTable(dialect: Dialect, from: string, columns: ReadonlyMap<string, AssumedType>): SqlTable {
  const table = tableOfColumns(
    dialect,
    from,
    [...columns].map(([name, type]) => ({
      name,
      type,
      term: (row) => termOf(dialect, `${row}.${dialect.quoteName(name)}`, type),
    })),
  );
  return {
    ...table,
    field(row, name) {
      if (name.includes(".")) throw new Fault(messages.nestedNeedsEngine(name));
      return table.field(row, name);
    },
  };
}

function termOf(dialect: Dialect, sql: string, type: AssumedType): Term {
  const float = cast(sql, dialect.floatType);
  switch (type) {
    case "integer":
      return stored({ integer: sql });
    case "float":
      return stored({ float });
    case "number": {
      const isWhole = `(${float} = ${dialect.nearestWhole(float)} AND abs(${float}) < ${floatLiteral(dialect, 1e37)})`;
      return stored({
        integer: when(isWhole, `round(${cast(sql, dialect.wideType)})`),
        float: when(not(isWhole), float),
      });
    }
    case "boolean":
      return stored({ boolean: sql });
    default:
      return dialect.column(cast(sql, dialect.textType), dialect.textType)!;
  }
}
