/** The types of columns when there is no engine to ask: as declared, or else as the measures use them. */
import { allScans, type Expression, type Measure } from "../../core/measure/plan.ts";
import { allExpressions } from "../../core/measure/uses.ts";
import type { Scalar } from "../../core/value.ts";
import type { TableRequest } from "./engine.ts";

/** `any` is a column that is only asked for, grouped by or matched with another such. It is read as text. */
export type AssumedType = "integer" | "float" | "number" | "text" | "boolean" | "any";

/** By `fieldKey`. */
type Types = Map<string, AssumedType>;

const DECLARED: Readonly<Record<string, AssumedType>> = {
  entero: "integer",
  flotante: "float",
  booleano: "boolean",
  dinero: "float",
  numero: "number",
};
const ARITHMETIC = ["mas", "menos", "por", "cerca", "dividir", "absoluto"];
const GIVING_NUMBERS = [...ARITHMETIC, "largo", "dias_entre", "horas_entre", "segundos_entre", "numero"];
const GIVING_TEXT = ["minusculas", "fecha", "hoy"];

export function fieldKey(relation: string, field: string): string {
  return JSON.stringify([relation, field]);
}

export function assumedTypes(measures: readonly Measure[], requests: readonly TableRequest[]): Types {
  const types: Types = new Map();
  for (const { relation, expectation } of requests) {
    for (const [field, { type }] of expectation?.declared ?? []) {
      types.set(fieldKey(relation, field), DECLARED[type] ?? "text");
    }
  }
  const readers = measures.map((measure) => new UseReader(measure, types));
  // One comparison may settle the other side of another. Only when that is over is what is merely ordered taken for a number.
  for (const ordered of [undefined, "number"] as const) {
    for (let known = -1; known < types.size;) {
      known = types.size;
      for (const reader of readers) reader.learnAll(ordered);
    }
  }
  return types;
}

/** Adds to `types` what one measure shows of its fields. */
class UseReader {
  readonly #relationOf = new Map<string, string>();
  /** The expression whose values a group's column passes on. */
  readonly #behind = new Map<string, Expression>();
  readonly #predicates: Expression[] = [];
  readonly #aggregated: Expression[] = [];

  constructor(private readonly measure: Measure, private readonly types: Types) {
    for (const { alias, relation } of allScans(measure)) this.#relationOf.set(alias, relation);
    for (const { relation, condition } of measure.requirements) {
      if (!condition) continue;
      if (!this.#relationOf.has(condition.alias)) this.#relationOf.set(condition.alias, relation);
      this.#predicates.push(condition.predicate);
    }
    const groups = measure.steps.filter((step) => step.kind === "agrupar");
    for (const step of measure.steps) if (step.kind !== "agrupar") this.#predicates.push(step.predicate);
    for (const { aggregate, expression } of [...groups.flatMap((step) => step.aggregates), measure.summary]) {
      if (!aggregate.startsWith("contar")) this.#aggregated.push(expression);
    }
    for (const { name, expression } of groups.flatMap((step) => [...step.keys, ...step.aggregates.filter(isExtreme)])) {
      if (expression.kind !== "column") this.#behind.set(name, expression);
    }
  }

  learnAll(ordered: AssumedType | undefined): void {
    const { summary, limit } = this.measure;
    this.#learn(this.#predicates, "boolean");
    if (isExtreme(summary)) this.#learn([summary.expression], typeOfValue(limit));
    this.#learn(this.#aggregated, ordered);
    for (const node of allExpressions(this.measure)) {
      if ("operands" in node) {
        this.#learn(node.kind === "if" ? node.operands.slice(0, 1) : node.operands, this.#takenBy(node, ordered));
      }
    }
  }

  /** What the operands of a node must be. */
  #takenBy(
    node: Extract<Expression, { operands: unknown }>,
    ordered: AssumedType | undefined,
  ): AssumedType | undefined {
    switch (node.kind) {
      case "compare":
        return this.#firstType(node.operands) ?? (/[<>]/.test(node.comparator) ? ordered : undefined);
      case "among":
      case "or_else":
        return this.#firstType(node.operands);
      case "has":
      case "missing":
        return undefined;
      case "call":
        return ARITHMETIC.includes(node.scalar.name) ? this.#typeOf(node) : "text";
      default:
        return "boolean";
    }
  }

  #learn(nodes: readonly Expression[], type: AssumedType | undefined): void {
    if (type === undefined) return;
    for (const node of nodes) {
      const key = this.#keyOf(node);
      if (key && !this.types.has(key)) this.types.set(key, type === "integer" || type === "float" ? "number" : type);
      this.#learn(choicesOf(node), type);
    }
  }

  #keyOf(node: Expression): string | undefined {
    const field = node.kind === "column" ? this.#behind.get(node.name) : node;
    return field?.kind === "field" ? fieldKey(this.#relationOf.get(field.alias) ?? "", field.name) : undefined;
  }

  #firstType(nodes: readonly Expression[]): AssumedType | undefined {
    return nodes.map((node) => this.#typeOf(node)).find((type) => type !== undefined);
  }

  #typeOf(node: Expression): AssumedType | undefined {
    const key = this.#keyOf(node);
    if (key) return this.types.get(key);
    switch (node.kind) {
      case "literal":
        return node.value === null ? undefined : typeOfValue(node.value);
      case "column":
        return this.#behind.has(node.name) ? undefined : "number";
      case "or_else":
      case "if":
        return this.#firstType(choicesOf(node));
      case "call": {
        const { name } = node.scalar;
        if (GIVING_TEXT.includes(name) || (name === "mas" && this.#firstType(node.operands) === "text")) return "text";
        return GIVING_NUMBERS.includes(name) ? "number" : "boolean";
      }
      default:
        return "boolean";
    }
  }
}

function isExtreme({ aggregate }: { aggregate: string }): boolean {
  return aggregate === "min" || aggregate === "max";
}

/** The operands whose values a node passes on. */
function choicesOf(node: Expression): readonly Expression[] {
  if (node.kind === "if") return node.operands.slice(1);
  return node.kind === "or_else" ? node.operands : [];
}

function typeOfValue(value: Scalar): AssumedType {
  if (typeof value === "string") return "text";
  return typeof value === "boolean" ? "boolean" : "number";
}
