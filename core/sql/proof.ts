/**
 * A predicate over a join raises if it does on any pair, matching or not, and looking at every pair would undo the join.
 * So this finds conditions, each on one table, under which no pair can fail. Only rows that break them need a look.
 */
import { type Expression, subexpressions } from "../measure/plan.ts";
import { isEquality } from "./compare.ts";
import { daysBetween } from "./dates.ts";
import { factorsRead, type Scope, termOf } from "./expression.ts";
import { anyNumber, floatLiteral } from "./numbers.ts";
import type { Factor } from "./rows.ts";
import { any, FALSE, hasValue, type Term } from "./term.ts";

export interface Need {
  readonly factor: Factor;
  /** Never NULL. */
  readonly sql: string;
}

/** A `modest` number is one that no arithmetic in the expression can take to infinity, and a `divisor` is also not tiny. */
type Wanted = "boolean" | "integer" | "text" | "number" | "modest" | "divisor" | "day";

/** Nothing when there are no such conditions. */
export function needsOf(predicate: Expression, scope: Scope): Need[] | undefined {
  const leaves = subexpressions(predicate).filter((node) => !("operands" in node)).length;
  return needs(predicate, "boolean", scope, 10 ** Math.floor(300 / leaves));
}

function needs(expression: Expression, wanted: Wanted, scope: Scope, largest: number): Need[] | undefined {
  const [factor = scope.factors[0], other] = factorsRead(expression, scope);
  if (!other) {
    const sql = holds(termOf(expression, scope), wanted, scope, largest);
    return sql === FALSE ? undefined : [{ factor, sql }];
  }
  if (!("operands" in expression)) return undefined;
  for (const option of optionsFor(expression, wanted)) {
    const found = expression.operands.map((operand, i) => needs(operand, option[i] ?? option[0], scope, largest));
    if (found.every((each) => each !== undefined)) return found.flat();
  }
  return undefined;
}

/** Each option says what the operands must be for the result to be as wanted. One entry stands for all of them. */
function optionsFor(expression: Expression, wanted: Wanted): Wanted[][] {
  const isNumeric = wanted === "number" || wanted === "modest";
  const giving = (kind: Wanted, ...options: Wanted[][]): Wanted[][] => wanted === kind ? options : [];
  switch (expression.kind === "call" ? expression.scalar.name : expression.kind) {
    case "compare": {
      const takesFloats = expression.kind === "compare" && !isEquality(expression.comparator);
      return giving("boolean", [takesFloats ? "number" : "integer"], ["text"], ["boolean"]);
    }
    case "y":
    case "o":
    case "no":
      return giving("boolean", ["boolean"]);
    case "mas":
      return isNumeric ? [["modest"]] : [...giving("integer", ["integer"]), ...giving("text", ["text"])];
    case "menos":
    case "por":
    case "cerca":
    case "absoluto":
      return isNumeric ? [["modest"]] : giving("integer", ["integer"]);
    case "dividir":
      return isNumeric ? [["modest", "divisor"]] : [];
    case "contiene":
    case "empieza_con":
    case "termina_con":
      return giving("boolean", ["text"]);
    case "minusculas":
      return giving("text", ["text"]);
    case "dias_entre":
      return isNumeric || wanted === "integer" ? [["day"]] : [];
    default:
      return [];
  }
}

function holds(term: Term, wanted: Wanted, { dialect }: Scope, largest: number): string {
  const sized = (number: string | undefined, least: number, most: number): string =>
    number === undefined
      ? FALSE
      : `COALESCE(abs(${number}) BETWEEN ${floatLiteral(dialect, least)} AND ${floatLiteral(dialect, most)}, FALSE)`;
  switch (wanted) {
    case "number":
      return any([hasValue({ integer: term.integer }), sized(term.float, 0, Number.MAX_VALUE)]);
    case "modest":
      return sized(anyNumber(dialect, term), 0, largest);
    case "divisor":
      return sized(anyNumber(dialect, term), 1 / largest, largest);
    case "day":
      return hasValue(daysBetween(dialect, term, term));
    default:
      return hasValue({ [wanted]: term[wanted] });
  }
}
