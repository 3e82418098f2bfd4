/** An expression of a plan as a term. What an engine cannot do faithfully is a `Fault` that names it. */
import { Fault } from "../diagnostic.ts";
import { evaluateExpression } from "../engine/expression.ts";
import { ONE_EMPTY_ROW } from "../engine/frame.ts";
import { list, membership } from "../measure/lists.ts";
import { askedField, type Expression, stagesOf, subexpressions } from "../measure/plan.ts";
import { BUILT_IN_SCALARS } from "../scalars/built_in.ts";
import { hoy } from "../scalars/dates.ts";
import type { Run } from "../scalars/function.ts";
import { valueAt } from "../store/vector.ts";
import type { Json } from "../value.ts";
import { GROUP_ALIAS } from "../vocabulary.ts";
import { comparison } from "./compare.ts";
import type { Dialect } from "./dialect.ts";
import { FUNCTIONS } from "./functions.ts";
import { literal } from "./literal.ts";
import { choice, orElse, stagedLogic, strictLogic, testOf } from "./logic.ts";
import { messages } from "./messages.ts";
import type { Factor } from "./rows.ts";
import {
  ABSENT,
  any,
  computed,
  FAILURE,
  FALSE,
  given,
  hasNoValue,
  hasValue,
  kindsOf,
  stored,
  type Term,
} from "./term.ts";

export interface Scope {
  readonly dialect: Dialect;
  /** For what our own engine computes: constants, and the wording of an error. */
  readonly run: Run;
  readonly factors: readonly Factor[];
}

type Call = Extract<Expression, { kind: "call" }>;

const SPELT: Readonly<Record<string, string>> = { [list.name]: "[x, …]", [membership.name]: "x in p.list" };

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
  if (isConstant(expression, scope)) {
    const value = constantOf(expression, scope);
    return value === undefined ? FAILURE : literal(dialect, value);
  }
  const asked = askedField(expression);
  if (asked) return presence(asked.alias, asked.name, expression.kind === "has", scope);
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
      return stagedLogic(expression.kind, stagesOf(expression).map(terms));
    case "among": {
      const [value, ...items] = terms(expression.operands);
      // With no items, the value must still be one that can be compared.
      if (items.length === 0) return comparison(dialect, "<", value, value);
      return strictLogic("o", items.map((item) => comparison(dialect, "==", value, item)));
    }
    case "has":
    case "missing": {
      const [operand] = terms(expression.operands);
      return testOf(operand, expression.kind === "has" ? hasValue(operand) : hasNoValue(operand));
    }
    case "if": {
      const [condition, chosen, other] = terms(expression.operands);
      return choice(condition, chosen, other);
    }
    case "or_else": {
      const [value, fallback] = terms(expression.operands);
      return orElse(value, fallback);
    }
    case "row":
      throw new Fault(messages.noRowOrder(dialect.title));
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

/** `byMembers` also finds an object in the columns that spell out its members. */
function presence(alias: string, name: string, byMembers: boolean, scope: Scope): Term {
  const factor = factorNamed(alias, scope);
  if (!factor) return FAILURE;
  const { table, row } = factor;
  const term = table.field(row, name);
  return stored({
    boolean: any([term.isThere ?? hasValue(term), byMembers && table.hasMembers?.(row, name) || FALSE]),
  });
}

function isOurs({ scalar }: Call): boolean {
  return BUILT_IN_SCALARS.get(scalar.name) === scalar || scalar === list || scalar === membership;
}

/** With no day set, `today()` is the engine's, so that a printed statement does not keep the day of its printing. */
function isConstant(expression: Expression, { run }: Scope): boolean {
  return subexpressions(expression).every((node) =>
    node.kind === "call"
      ? isOurs(node) && (node.scalar !== hoy || run.today !== undefined)
      : !("alias" in node) && node.kind !== "column"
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

function call(expression: Call, scope: Scope): Term {
  const { scalar: { name }, operands } = expression;
  const { dialect } = scope;
  if (!isOurs(expression)) throw new Fault(messages.projectFunction(name, dialect.title));
  if (!Object.hasOwn(FUNCTIONS, name)) throw new Fault(messages.unsupported(dialect.title, SPELT[name] ?? name));
  const constant = (position: number): Json | undefined => {
    if (!isConstant(operands[position], scope)) throw new Fault(messages.needsConstant(name, dialect.title));
    const value = constantOf(operands[position], scope);
    expression.scalar.checkLiteral?.(position, value ?? null);
    return value;
  };
  return FUNCTIONS[name](dialect, operands.map((operand) => termOf(operand, scope)), constant);
}
