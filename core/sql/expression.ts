/** An expression of a plan as a term. What an engine cannot do faithfully is a `Fault` that names it. */
import { Fault } from "../diagnostic.ts";
import { evaluateExpression } from "../engine/expression.ts";
import { ONE_EMPTY_ROW } from "../engine/frame.ts";
import { type Expression, subexpressions } from "../measure/plan.ts";
import { BUILT_IN_SCALARS } from "../scalars/built_in.ts";
import type { Run } from "../scalars/function.ts";
import { valueAt } from "../store/vector.ts";
import type { Json } from "../value.ts";
import { GROUP_ALIAS } from "../vocabulary.ts";
import { comparison } from "./compare.ts";
import type { Dialect } from "./dialect.ts";
import { FUNCTIONS } from "./functions.ts";
import { literal } from "./literal.ts";
import { messages } from "./messages.ts";
import type { Factor } from "./rows.ts";
import { ABSENT, cast, computed, FAILURE, given, hasValue, kindsOf, stored, type Term } from "./term.ts";

export interface Scope {
  readonly dialect: Dialect;
  /** For what our own engine computes: constants, and the wording of an error. */
  readonly run: Run;
  readonly factors: readonly Factor[];
}

type Call = Extract<Expression, { kind: "call" }>;

/** SQL has no names for parts of an expression, so one that is used twice is written twice. */
const LONGEST_TERM = 1 << 20;

export function termOf(expression: Expression, scope: Scope): Term {
  try {
    const term = translate(expression, scope);
    if (kindsOf(term).some((kind) => term[kind]!.length > LONGEST_TERM)) throw new Fault(messages.tooLong());
    return term;
  } catch (error) {
    if (!(error instanceof Fault) || error.diagnostics[0].path !== undefined) throw error;
    throw new Fault({ ...error.diagnostics[0], path: expression.path });
  }
}

export function factorNamed(alias: string, { factors }: Scope): Factor | undefined {
  return factors.findLast((factor) => factor.alias === alias);
}

export function factorsRead(expression: Expression, scope: Scope): Factor[] {
  const aliases = subexpressions(expression).flatMap((node) =>
    "alias" in node ? [node.alias] : node.kind === "column" ? [GROUP_ALIAS] : []
  );
  return [...new Set(aliases.flatMap((alias) => factorNamed(alias, scope) ?? []))];
}

function translate(expression: Expression, scope: Scope): Term {
  const { dialect } = scope;
  if (isConstant(expression)) {
    const value = constantOf(expression, scope);
    return value === undefined ? FAILURE : literal(dialect, value);
  }
  const terms = (operands: readonly Expression[]): Term[] => operands.map((operand) => termOf(operand, scope));
  switch (expression.kind) {
    case "field":
      return fieldOf(expression.alias, expression.name, scope) ?? FAILURE;
    case "column":
      return fieldOf(GROUP_ALIAS, expression.name, scope) ?? ABSENT;
    case "compare": {
      const [a, b] = terms(expression.operands);
      return comparison(dialect, expression.comparator, a, b);
    }
    case "y":
    case "o":
      return strictLogic(expression.kind, terms(expression.operands));
    case "no":
      return computed({ boolean: given([terms(expression.operands)[0].boolean], (sql) => `(NOT ${sql})`) });
    case "call":
      return call(expression, scope);
    default:
      throw new Fault(messages.wholeFact(dialect.title));
  }
}

function fieldOf(alias: string, name: string, scope: Scope): Term | undefined {
  const factor = factorNamed(alias, scope);
  return factor?.table.field(factor.row, name);
}

function isOurs({ scalar }: Call): boolean {
  return BUILT_IN_SCALARS.get(scalar.name) === scalar;
}

function isConstant(expression: Expression): boolean {
  return subexpressions(expression).every((node) =>
    node.kind === "call" ? isOurs(node) : !("alias" in node) && node.kind !== "column"
  );
}

/** Nothing if computing it fails. */
function constantOf(expression: Expression, { run }: Scope): Json | undefined {
  try {
    return valueAt(evaluateExpression(expression, ONE_EMPTY_ROW, run), 0, run.pool);
  } catch (error) {
    if (error instanceof Fault) return undefined;
    throw error;
  }
}

/** By counting, since SQL's own `FALSE AND NULL` is false and would hide the failure. */
function strictLogic(operator: "y" | "o", operands: readonly Term[]): Term {
  const needed = operator === "y" ? operands.length : 1;
  return computed({
    boolean: given(
      operands.map((operand) => operand.boolean),
      (...all) => `(${all.map((sql) => cast(sql, "INTEGER")).join(" + ")} >= ${needed})`,
    ),
  });
}

function call(expression: Call, scope: Scope): Term {
  const { scalar: { name }, operands } = expression;
  const { dialect } = scope;
  if (!isOurs(expression)) throw new Fault(messages.projectFunction(name, dialect.title));
  const [fact, field] = operands;
  if (name === "tiene" && fact.kind === "fact" && field.kind === "literal" && typeof field.value === "string") {
    const term = fieldOf(fact.alias, field.value, scope);
    return term ? stored({ boolean: term.isThere ?? hasValue(term) }) : FAILURE;
  }
  if (!Object.hasOwn(FUNCTIONS, name)) throw new Fault(messages.unsupported(dialect.title, name));
  const constant = (position: number): Json | undefined => {
    if (!isConstant(operands[position])) throw new Fault(messages.needsConstant(name, dialect.title));
    return constantOf(operands[position], scope);
  };
  return FUNCTIONS[name](dialect, operands.map((operand) => termOf(operand, scope)), constant);
}
