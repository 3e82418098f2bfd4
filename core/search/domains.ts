/** For each field that some measures read, the values worth trying: those on and beside every bound. */
import { allScans, type Expression, expressionsOf, fieldsRead, type Measure, subexpressions } from "../measure/plan.ts";
import { adjacent } from "../mutation/tree.ts";
import { allFields, type Declaration } from "../relation/declaration.ts";
import { isNumber, isScalar, type JsonObject, type Scalar } from "../value.ts";

export interface Domain {
  /** Values tied to this field: seen in a case, or compared with it. */
  readonly near: Scalar[];
  /** Any value of its type that the measures make interesting. */
  readonly all: Scalar[];
}

/** Relation → field → domain. */
export type Domains = ReadonlyMap<string, ReadonlyMap<string, Domain>>;

const USUAL: Readonly<Record<string, readonly Scalar[]>> = {
  bigint: [0n, 1n, 2n, -1n, 3n],
  number: [0.0, 1.0, 0.5, -1.0, 2.0],
  string: ["a", "b", ""],
  boolean: [false, true],
};
const DECLARED: Readonly<Record<string, string>> = {
  entero: "bigint",
  flotante: "number",
  dinero: "number",
  numero: "number",
  booleano: "boolean",
};

export function domainsOf(
  measures: readonly Measure[],
  examples: readonly JsonObject[],
  declarations: ReadonlyMap<string, Declaration>,
): Domains {
  const reads = measures.flatMap((measure) => {
    const nodes = nodesOf(measure);
    return fieldsRead(measure).map((read) => ({ ...read, context: contextOf(read.path, nodes, measure) }));
  });
  const literals = measures.flatMap((measure) => [measure.limit, ...literalsIn(nodesOf(measure))]);
  const relations = measures.flatMap((measure) =>
    [...allScans(measure), ...measure.requirements].map(({ relation }) => relation)
  );
  const domains = new Map(relations.map((relation) => [relation, new Map<string, Domain>()]));
  for (const { relation, field } of reads) {
    const hints = reads.filter((read) => read.relation === relation && read.field === field).flatMap((read) =>
      read.context
    );
    const seen = examples.flatMap((example) => [example.get(relation)].flat()).map((fact) =>
      fact instanceof Map ? fact.get(field) : undefined
    ).filter(isScalar);
    const declaration = declarations.get(relation),
      declared = declaration && allFields(declaration).find(({ name }) => name === field);
    const evident = [...seen, ...hints].map((value) => typeof value);
    const type = declared
      ? DECLARED[declared.type] ?? "string"
      : evident.includes("number")
      ? "number"
      : evident[0] ?? "bigint";
    const ofType = (
      values: readonly Scalar[],
    ): Scalar[] => [...new Set(values.flatMap((value) => around(value, type)))];
    domains.get(relation)?.set(field, {
      near: [...new Set([...ofType(hints), ...seen.slice(0, 8)])],
      all: [...USUAL[type], ...ofType(literals)],
    });
  }
  return domains;
}

function nodesOf({ steps, summary, requirements }: Measure): Expression[] {
  const conditions = requirements.flatMap(({ condition }) => condition ? [condition.predicate] : []);
  return [...steps.flatMap(expressionsOf), summary.expression, ...conditions].flatMap((root) => subexpressions(root));
}

function literalsIn(nodes: readonly Expression[]): Scalar[] {
  return nodes.flatMap((node) => node.kind === "literal" && node.value !== null ? [node.value] : []);
}

/** What the node around a field says of it: the literals beside it, or just that it is a boolean or a text. */
function contextOf(path: string, nodes: readonly Expression[], { steps }: Measure): Scalar[] {
  const parent = nodes.find((node) => "operands" in node && node.operands.some((operand) => operand.path === path));
  if (!parent || !("operands" in parent)) {
    return steps.some((step) => "predicate" in step && step.predicate.path === path) ? [true] : [];
  }
  if (parent.kind !== "compare" && parent.kind !== "call") return [true];
  return [...literalsIn(parent.operands), ...parent.kind === "call" ? parent.scalar.examples ?? [] : []];
}

/** `value` and its neighbours, as values of `type`. */
function around(value: Scalar, type: string): Scalar[] {
  if (typeof value === "string") return type === "string" ? [value, `${value}x`] : [];
  if (!isNumber(value)) return type === "boolean" ? [true, false] : [];
  const float = Number(value);
  if (type === "number") {
    return [float, float - 1, float + 1, float - 0.5, float + 0.5, adjacent(float, -1), adjacent(float, 1)].filter(
      isNumber,
    );
  }
  if (type !== "bigint" || !Number.isFinite(float)) return [];
  const whole = typeof value === "bigint" ? value : BigInt(Math.round(value));
  return [whole, whole - 1n, whole + 1n];
}
