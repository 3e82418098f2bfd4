/** A compiled measure. It is a value: names and text in it are data, and `path`s point back into the tree. */
import { tiene } from "../scalars/built_in.ts";
import type { ScalarFunction } from "../scalars/function.ts";
import type { Json, Scalar } from "../value.ts";
import type { Aggregate, Comparator } from "../vocabulary.ts";

export type Expression =
  & { readonly path: string }
  & (
    | { readonly kind: "literal"; readonly value: Scalar | null }
    | { readonly kind: "field"; readonly alias: string; readonly name: string }
    | { readonly kind: "column"; readonly name: string }
    | { readonly kind: "fact"; readonly alias: string }
    /** The fact's place in its relation, from 1. */
    | { readonly kind: "row"; readonly alias: string }
    | { readonly kind: "compare"; readonly comparator: Comparator; readonly operands: readonly Expression[] }
    | { readonly kind: "y" | "o" | "no"; readonly operands: readonly Expression[] }
    /** Whether the row has a field or column, with a value or not; and whether an expression has no value. */
    | { readonly kind: "has" | "missing"; readonly operands: readonly Expression[] }
    /** Each evaluates its later operands only on the rows that choose them. */
    | { readonly kind: "or_else" | "if"; readonly operands: readonly Expression[] }
    /** Whether the first operand equals any of the others. */
    | { readonly kind: "among"; readonly operands: readonly Expression[] }
    | {
      readonly kind: "call";
      readonly scalar: ScalarFunction;
      readonly operands: readonly Expression[];
      /** The compiler put it around its operand, whose path it shares: the tree has no such call. */
      readonly isImplied?: boolean;
    }
  );

export interface Scan {
  readonly kind: "de";
  readonly relation: string;
  readonly alias: string;
  readonly path: string;
}

export type Source = Scan | {
  readonly kind: "unir";
  readonly left: Source;
  readonly right: Source;
  readonly path: string;
};

export interface Aggregation {
  readonly aggregate: Aggregate;
  /** From 0 to 100, for `percentil` and `mediana`. */
  readonly percent?: number;
  /** A `promedio` that was written as `proporcion`. */
  readonly isShare?: boolean;
  readonly expression: Expression;
  readonly path: string;
}

export interface Grouping {
  readonly kind: "agrupar";
  readonly keys: ReadonlyArray<{ readonly name: string; readonly expression: Expression }>;
  readonly aggregates: ReadonlyArray<Aggregation & { readonly name: string }>;
}

export type Step =
  | { readonly kind: "donde"; readonly predicate: Expression }
  | { readonly kind: "sin"; readonly scan: Scan; readonly predicate: Expression }
  | Grouping;

export interface Requirement {
  readonly relation: string;
  readonly condition?: { readonly alias: string; readonly predicate: Expression; readonly tree: Json };
}

export interface Measure {
  readonly id: string;
  /** The normalised canonical tree. */
  readonly tree: Json[];
  readonly source: Source;
  readonly steps: readonly Step[];
  readonly summary: Aggregation;
  readonly comparator: Comparator;
  readonly limit: Scalar;
  readonly porque: string;
  readonly segun: string;
  readonly requirements: readonly Requirement[];
  readonly ambito: string;
  readonly alcance: string;
  /** If it names Oracle's own facts in English: the same measure, as it would be written in Spanish. */
  readonly canonical?: Measure;
  /** Of such a canonical form: the tree that it was made from. */
  readonly writtenTree?: Json[];
}

export function scansOf(source: Source): Scan[] {
  return source.kind === "de" ? [source] : [...scansOf(source.left), ...scansOf(source.right)];
}

/** Every `de` of a measure: those of its source, then those of its `sin` steps. */
export function allScans(measure: Measure): Scan[] {
  return [...scansOf(measure.source), ...measure.steps.flatMap((step) => step.kind === "sin" ? [step.scan] : [])];
}

/** The relations that must be in the evidence for the measure to apply. */
export function relationsRead(measure: Measure): string[] {
  return [...new Set(allScans(measure).map((scan) => scan.relation))];
}

/** The expression and all below it, outermost first. */
export function subexpressions(expression: Expression, found: Expression[] = []): Expression[] {
  found.push(expression);
  if ("operands" in expression) { for (const operand of expression.operands) subexpressions(operand, found); }
  return found;
}

/** Every read of a field, with the relation that its alias stands for, or "" if it stands for none. */
export function fieldsRead(measure: Measure): { relation: string; field: string; path: string }[] {
  const source = scansOf(measure.source);
  const within = (expression: Expression, scans: ReadonlyArray<Pick<Scan, "relation" | "alias">>) =>
    subexpressions(expression).flatMap((node) => {
      if (node.kind !== "field") return [];
      const scan = scans.findLast((each) => each.alias === node.alias);
      return [{ relation: scan?.relation ?? "", field: node.name, path: node.path }];
    });
  return [
    ...measure.steps.flatMap((step) =>
      expressionsOf(step).flatMap((expression) =>
        within(expression, step.kind === "sin" ? [...source, step.scan] : source)
      )
    ),
    ...within(measure.summary.expression, source),
    ...measure.requirements.flatMap(({ relation, condition }) =>
      condition ? within(condition.predicate, [{ relation, alias: condition.alias }]) : []
    ),
  ];
}

export function expressionsOf(step: Step): Expression[] {
  return step.kind === "agrupar" ? [...step.keys, ...step.aggregates].map((part) => part.expression) : [step.predicate];
}

/**
 * For a share, what makes a row a witness: meeting its condition or, under a lower bound, failing it.
 * The witnesses of any other summary are all the rows that reach it.
 */
export function offenceOf({ summary, comparator }: Measure): Expression | undefined {
  const { aggregate, isShare, expression } = summary;
  if (aggregate !== "promedio" || !isShare) return undefined;
  return comparator.startsWith(">") ? { kind: "no", operands: [expression], path: expression.path } : expression;
}

/** The field that `tiene(p.kg)` or `tiene(hecho(p), "kg")` asks about, and where its name is written. */
export function askedField(node: Expression): { alias: string; name: string; path: string } | undefined {
  if (node.kind === "has") return node.operands[0].kind === "field" ? node.operands[0] : undefined;
  if (node.kind !== "call" || node.scalar !== tiene) return undefined;
  const [fact, field] = node.operands;
  if (fact.kind !== "fact" || field.kind !== "literal" || typeof field.value !== "string") return undefined;
  return { alias: fact.alias, name: field.value, path: field.path };
}

/** Whether the result is one of the values. */
export function passesValuesOn(aggregate: Aggregate): boolean {
  return aggregate === "min" || aggregate === "max";
}

/** Whether the node can only give a boolean, by its kind alone. */
export function isTest({ kind }: Expression): boolean {
  return ["compare", "y", "o", "no", "has", "missing", "among"].includes(kind);
}

/**
 * The operands of a `y` or an `o`, cut after each guard: one that asks whether a value is there, or can be converted.
 * A stage is evaluated whole, and only on the rows that the earlier stages leave undecided.
 */
export function stagesOf({ operands }: { readonly operands: readonly Expression[] }): Expression[][] {
  const stages: Expression[][] = [[]];
  operands.forEach((operand, at) => {
    stages.at(-1)!.push(operand);
    if (at < operands.length - 1 && isGuard(operand)) stages.push([]);
  });
  return stages;
}

function isGuard(node: Expression): boolean {
  if (node.kind === "has" || node.kind === "missing") return true;
  if (node.kind === "call" && (node.scalar === tiene || node.scalar.tests !== undefined)) return true;
  return "operands" in node && node.operands.some(isGuard);
}
