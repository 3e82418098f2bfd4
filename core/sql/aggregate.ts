/** Aggregates, for one group or for a whole scan. The caller deals with there being no rows. */
import type { Aggregation } from "../measure/plan.ts";
import { integerToFloat } from "./compare.ts";
import type { Dialect } from "./dialect.ts";
import { type Scope, termOf } from "./expression.ts";
import { anyNumber, exactly, finitePart, floatLiteral, integerBound, toFloat, wholePart } from "./numbers.ts";
import {
  ABSENT,
  all,
  any,
  boundsOf,
  cast,
  countWhere,
  FALSE,
  firstOf,
  given,
  hasNoValue,
  hasValue,
  mapParts,
  not,
  type Parts,
  stored,
  type Term,
  TRUE,
  when,
} from "./term.ts";

/** More rows than any engine holds. */
const MOST_ROWS = 2 ** 48;

/** The expression of a `count` is never evaluated. */
export function operandOf({ aggregate, expression }: Aggregation, scope: Scope): Term {
  return aggregate === "contar" ? ABSENT : termOf(expression, scope);
}

/** True of a row whose value the aggregate cannot take. */
export function refusing(dialect: Dialect, aggregation: Aggregation, operand: Term): string {
  return aggregation.aggregate === "contar" ? FALSE : hasNoValue(usable(dialect, aggregation, operand));
}

function usable(dialect: Dialect, { aggregate, percent }: Aggregation, operand: Term): Parts {
  const isSum = aggregate === "suma" || aggregate === "promedio";
  return {
    integer: operand.integer,
    float: finitePart(dialect, operand),
    boolean: percent === undefined ? operand.boolean : undefined,
    text: isSum || percent !== undefined ? undefined : operand.text,
  };
}

/** Over the rows where `guard` holds. The term's parts and its `fails` are aggregate expressions. */
export function aggregated(dialect: Dialect, aggregation: Aggregation, operand: Term, guard: string): Term {
  const count = countWhere(guard);
  if (aggregation.aggregate === "contar") return stored({ integer: count, integerBound: MOST_ROWS });
  const taken = mapParts(usable(dialect, aggregation, operand), (sql) => when(guard, sql));
  const value = valueOf(dialect, aggregation, stored({ ...taken, ...boundsOf(operand) }), count);
  const refused = countWhere(all([guard, refusing(dialect, aggregation, operand)]));
  return { ...value, floatBound: Number.MAX_VALUE, fails: any([`(${refused} > 0)`, value.fails]) };
}

function valueOf(dialect: Dialect, { aggregate, percent }: Aggregation, term: Term, count: string): Term {
  switch (aggregate) {
    case "suma":
    case "promedio":
      return summed(dialect, term, aggregate === "promedio" ? count : undefined);
    case "min":
    case "max":
      return extreme(dialect, aggregate, term);
    case "contar_distintos": {
      const counts = keyParts(dialect, term).map((part) => `COUNT(DISTINCT ${part})`);
      return stored({ integer: counts.length > 0 ? `(${counts.join(" + ")})` : undefined, integerBound: MOST_ROWS });
    }
    default: {
      const float = given(
        [anyNumber(dialect, term)],
        (sql) => `percentile_cont(${percent! / 100}) WITHIN GROUP (ORDER BY ${sql})`,
      );
      return { float, fails: overflows(dialect, float) };
    }
  }
}

function overflows(dialect: Dialect, float: string | undefined): string {
  return float ? `(${float} IS NOT NULL AND ${dialect.finite(float)} IS NULL)` : FALSE;
}

/** With a `count`, the average. */
function summed(dialect: Dialect, term: Term, count: string | undefined): Term {
  const whole = given([wholePart(term)], dialect.sumOfIntegers);
  const float = given([term.float], (sql) => `(SUM(${sql}) + ${firstOf(toFloat(dialect, whole), "0")})`);
  const fails = overflows(dialect, float);
  if (count) {
    return {
      float: given([firstOf(float, toFloat(dialect, whole))], (sum) => `(${sum} / NULLIF(${count}, 0))`),
      fails,
    };
  }
  const integer = given([whole], (sum) => when(hasNoValue({ float }), sum));
  return { integer, integerBound: integerBound(term) * MOST_ROWS, float, fails };
}

/** Rows have no order here, so where an integer and a float tie, the integer wins. */
function extreme(dialect: Dialect, aggregate: "min" | "max", term: Term): Term {
  const best = (sql: string): string => `${aggregate.toUpperCase()}(${sql})`;
  const numbers = stored({
    integer: given([term.integer], best),
    integerBound: term.integerBound,
    float: given([term.float], best),
    floatBound: Number.MAX_VALUE,
  });
  const text = given([term.text], (sql) => best(dialect.byCodePoint(sql)));
  const boolean = given([term.boolean], (sql) => `(${best(cast(sql, "INTEGER"))} = 1)`);
  const floatWins = integerToFloat(dialect, aggregate === "min" ? ">" : "<", numbers, numbers);
  const [hasNumber, hasText, hasBoolean] = [numbers, { text }, { boolean }].map(hasValue);
  return {
    integer: given([numbers.integer], (sql) => when(floatWins ? `NOT COALESCE(${floatWins}, FALSE)` : TRUE, sql)),
    integerBound: term.integerBound,
    float: given([numbers.float], (sql) => when(floatWins ? `COALESCE(${floatWins}, TRUE)` : TRUE, sql)),
    text,
    boolean,
    fails: any([all([hasNumber, hasText]), all([hasNumber, hasBoolean]), all([hasText, hasBoolean])]),
  };
}

/** What tells one key from another, where `1`, `1.0` and `true` are one key. */
export function keyParts(dialect: Dialect, term: Term): string[] {
  const whole = wholePart(term);
  const { float, text } = term;
  if (whole === undefined || float === undefined) {
    return [whole, given([float], (sql) => `(${sql} + 0)`), text].filter((part) => part !== undefined);
  }
  const isWhole = `(abs(${float}) < ${floatLiteral(dialect, 2 ** 124)} AND ${float} = ${dialect.nearestWhole(float)})`;
  return [firstOf(whole, when(isWhole, exactly(dialect, float))), when(not(isWhole), float), text]
    .filter((part) => part !== undefined);
}

/** The key of a group, as an aggregate of its rows' keys: of equal ones an integer, else a float, else a boolean. */
export function keyOfGroup(term: Term): Term {
  const integer = given([term.integer], (sql) => `MIN(${sql})`);
  const float = given([term.float], (sql) => `MIN(${sql})`);
  return stored({
    ...boundsOf(term),
    integer,
    float: given([float], (sql) => when(hasNoValue({ integer }), sql)),
    boolean: given([term.boolean], (sql) => when(hasNoValue({ integer, float }), `(MIN(${cast(sql, "INTEGER")}) = 1)`)),
    text: given([term.text], (sql) => `MIN(${sql})`),
  });
}
