/** What a measure does with each field, for readers that must know before they give it a column. */
import type { DecimalMark } from "../numerals.ts";
import { fecha, hoy } from "../scalars/dates.ts";
import { numero } from "../scalars/numbers.ts";
import type { Scalar } from "../value.ts";
import {
  type Aggregation,
  askedField,
  type Expression,
  expressionsOf,
  type Measure,
  passesValuesOn,
  type Scan,
  scansOf,
  subexpressions,
} from "./plan.ts";

/** `asked` is whether the row has it, and `converted` goes through `date` or `number`. */
export type Use = "read" | "asked" | "ordered" | "converted";

export interface FieldUse {
  /** "" when the alias stands for no relation. */
  readonly relation: string;
  readonly field: string;
  readonly path: string;
  readonly use: Use;
  /** The literal that an ordered field is compared with. */
  readonly against?: Scalar;
  /** The decimal mark that `numero` is told a converted field has. */
  readonly mark?: DecimalMark;
}

type Purpose = Pick<FieldUse, "use" | "against" | "mark">;

/** The names that an expression can see. A column stands for the expression whose values it passes on, if any. */
interface Scope {
  readonly scans: ReadonlyArray<Pick<Scan, "relation" | "alias">>;
  readonly columns: ReadonlyMap<string, { readonly expression: Expression; readonly scope: Scope }>;
}

const READ: Purpose = { use: "read" };

/** A field appears once for each use, so a key of a group that is later ordered is both read and ordered. */
export function fieldUses(measure: Measure): FieldUse[] {
  const uses: FieldUse[] = [];
  let scope: Scope = { scans: scansOf(measure.source), columns: new Map() };
  const aggregated = ({ aggregate, expression }: Aggregation): FieldUse[] =>
    usesIn(expression, scope, passesValuesOn(aggregate) ? { use: "ordered" } : READ);
  for (const step of measure.steps) {
    if (step.kind !== "agrupar") {
      const scans = step.kind === "sin" ? [...scope.scans, step.scan] : scope.scans;
      uses.push(...usesIn(step.predicate, { ...scope, scans }, READ));
      continue;
    }
    uses.push(
      ...step.keys.flatMap((key) => usesIn(key.expression, scope, READ)),
      ...step.aggregates.flatMap(aggregated),
    );
    const passed = [...step.keys, ...step.aggregates.filter(({ aggregate }) => passesValuesOn(aggregate))];
    scope = { scans: [], columns: new Map(passed.map(({ name, expression }) => [name, { expression, scope }])) };
  }
  uses.push(...aggregated(measure.summary));
  for (const { relation, condition } of measure.requirements) {
    if (!condition) continue;
    uses.push(
      ...usesIn(condition.predicate, { scans: [{ relation, alias: condition.alias }], columns: new Map() }, READ),
    );
  }
  return uses;
}

export function readsToday(measure: Measure): boolean {
  return allExpressions(measure).some((node) => node.kind === "call" && node.scalar === hoy);
}

/** Every node of the steps, the summary and the conditions of `requiere`. */
export function allExpressions({ steps, summary, requirements }: Measure): Expression[] {
  const conditions = requirements.flatMap(({ condition }) => condition ? [condition.predicate] : []);
  return [...steps.flatMap(expressionsOf), summary.expression, ...conditions].flatMap((root) => subexpressions(root));
}

function usesIn(node: Expression, scope: Scope, purpose: Purpose): FieldUse[] {
  const asked = askedField(node);
  const field = asked ?? (node.kind === "field" ? node : undefined);
  if (field) {
    const relation = scope.scans.findLast((scan) => scan.alias === field.alias)?.relation ?? "";
    return [{ relation, field: field.name, path: field.path, ...asked ? { use: "asked" } : purpose }];
  }
  if (node.kind === "column") {
    const column = purpose.use === "read" ? undefined : scope.columns.get(node.name);
    return column ? usesIn(column.expression, column.scope, purpose) : [];
  }
  if (!("operands" in node)) return [];
  return node.operands.flatMap((operand, at) =>
    purposesOf(node, at, purpose).flatMap((each) => usesIn(operand, scope, each))
  );
}

/** What `node` does with its operand number `at`, when its own value is used for `outer`. */
function purposesOf(node: Extract<Expression, { operands: unknown }>, at: number, outer: Purpose): Purpose[] {
  switch (node.kind) {
    case "has":
    case "missing":
      return [{ use: "asked" }];
    case "or_else":
      return at === 0 ? [{ use: "asked" }, outer] : [outer];
    case "if":
      return [at === 0 ? READ : outer];
    case "compare": {
      if (!/^[<>]/.test(node.comparator)) return [READ];
      const other = node.operands[1 - at];
      return [
        other.kind === "literal" && other.value !== null
          ? { use: "ordered", against: other.value }
          : { use: "ordered" },
      ];
    }
    case "call": {
      const converts = [fecha, numero].includes(node.scalar.tests ?? node.scalar);
      if (!converts || at > 0) return [READ];
      const isAsked = outer.use === "asked" || node.scalar.tests !== undefined;
      const form = node.operands[1]?.kind === "literal" ? node.operands[1].value : undefined;
      const converted: Purpose = { use: "converted", mark: form === "." || form === "," ? form : undefined };
      return isAsked ? [converted, { use: "asked" }] : [converted];
    }
    default:
      return [READ];
  }
}
