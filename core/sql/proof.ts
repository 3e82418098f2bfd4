/**
 * A predicate over a join raises if it does on any pair, matching or not, and looking at every pair would undo the join.
 * So this finds conditions, each on one table, under which no pair can fail. Only rows that break them need a look.
 */
import { type Expression, stagesOf, subexpressions } from "../measure/plan.ts";
import { isEquality } from "./compare.ts";
import { daysBetween, isoInstant } from "./dates.ts";
import { factorsRead, type Scope, termOf } from "./expression.ts";
import { anyNumber, floatLiteral } from "./numbers.ts";
import type { Factor } from "./rows.ts";
import { any, FALSE, hasValue, not, type Term } from "./term.ts";

export interface Need {
  readonly factor: Factor;
  /** Never NULL. */
  readonly sql: string;
}

/** A `modest` number is one that no arithmetic in the expression can take to infinity, and a `divisor` is also not tiny. */
type Wanted = "boolean" | "integer" | "text" | "number" | "modest" | "divisor" | "day" | "instant";

export function needsOf(predicate: Expression, scope: Scope): Need[] {
  const leaves = subexpressions(predicate).filter((node) => !("operands" in node)).length;
  return needs(predicate, "boolean", scope, 10 ** Math.floor(300 / leaves));
}

function needs(expression: Expression, wanted: Wanted, scope: Scope, largest: number): Need[] {
  const [factor = scope.factors[0], other] = factorsRead(expression, scope);
  if (!other) return [{ factor, sql: holds(termOf(expression, scope), wanted, scope, largest) }];
  if ((expression.kind === "y" || expression.kind === "o") && wanted === "boolean") {
    return needsInStages(expression.kind, stagesOf(expression), scope, largest);
  }
  const operands = "operands" in expression ? expression.operands : [];
  for (const option of optionsFor(expression, wanted)) {
    const found = operands.map((operand, i) => needs(operand, option[i] ?? option.at(-1)!, scope, largest));
    if (found.every((each) => each.every(({ sql }) => sql !== FALSE))) return found.flat();
  }
  // It fails on every pair, or nothing is known of it: each row that gets this far is a suspect.
  return [{ factor, sql: FALSE }];
}

/** A row that a guard on its own table turns away needs nothing of the stages after that guard. */
function needsInStages(operator: "y" | "o", stages: Expression[][], scope: Scope, largest: number): Need[] {
  const found: Need[] = [];
  const exits: Need[] = [];
  for (const stage of stages) {
    for (const operand of stage) {
      for (const { factor, sql } of needs(operand, "boolean", scope, largest)) {
        found.push({
          factor,
          sql: any([...exits.filter((exit) => exit.factor === factor).map((exit) => exit.sql), sql]),
        });
      }
    }
    for (const operand of stage) {
      const [factor, other] = factorsRead(operand, scope);
      const { boolean } = termOf(operand, scope);
      if (factor && !other && boolean) {
        exits.push({ factor, sql: `COALESCE(${operator === "y" ? not(boolean) : boolean}, FALSE)` });
      }
    }
  }
  return found;
}

/** Each option says what the operands must be for the result to be as wanted. Its last entry stands for any others. */
type Options = Wanted[][];

const ARITHMETIC = { number: [["modest"]], integer: [["integer"]] } satisfies Record<string, Options>;

/** By built-in function, and by what is wanted of it. `number` stands for `modest` too. */
const OPTIONS_OF_CALLS: Readonly<Record<string, Partial<Record<Wanted, Options>>>> = {
  mas: { ...ARITHMETIC, text: [["text"]] },
  menos: ARITHMETIC,
  por: ARITHMETIC,
  cerca: ARITHMETIC,
  absoluto: ARITHMETIC,
  dividir: { number: [["modest", "divisor"]] },
  contiene: { boolean: [["text"]] },
  empieza_con: { boolean: [["text"]] },
  termina_con: { boolean: [["text"]] },
  minusculas: { text: [["text"]] },
  dias_entre: { number: [["day"]], integer: [["day"]] },
  horas_entre: { number: [["instant"]] },
  segundos_entre: { number: [["instant"]] },
};

function optionsFor(expression: Expression, wanted: Wanted): Options {
  const ofTest = (...options: Options): Options => wanted === "boolean" ? options : [];
  switch (expression.kind) {
    case "call":
      return OPTIONS_OF_CALLS[expression.scalar.name]?.[wanted === "modest" ? "number" : wanted] ?? [];
    case "compare":
      return ofTest([isEquality(expression.comparator) ? "integer" : "number"], ["text"], ["boolean"]);
    case "among":
      return ofTest(["integer"], ["text"], ["boolean"]);
    case "no":
      return ofTest(["boolean"]);
    case "if":
      return [["boolean", wanted]];
    case "or_else":
      return [[wanted]];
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
    case "instant":
      return hasValue({ integer: isoInstant(dialect, term)?.seconds });
    default:
      return hasValue({ [wanted]: term[wanted] });
  }
}
