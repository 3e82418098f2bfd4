/** `verify_numeric`: arithmetic as Python writes it, in exact decimals. Nothing but numbers and operators is read. */
import type { Decimal } from "decimal.js";
import { Fault } from "../../../core/diagnostic.ts";
import { argumentsOf, textOf } from "../arguments.ts";
import { messages } from "../messages.ts";
import type { Comparison } from "../observation.ts";
import { bounded, claimedOf, divisor, Exact, numberOf, raised } from "./exact.ts";
import { Ledger } from "./ledger.ts";

/** It also bounds the depth of the descent. */
const LONGEST = 2000;
const TOKEN = /(?:\d+(?:_\d+)*(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?|\*\*|\/\/|\p{L}{1,30}|\S/gu;
const SPELLINGS: ReadonlyMap<string, string> = new Map([["×", "*"], ["·", "*"], ["÷", "/"], ["−", "-"], ["^", "**"]]);

/** Drops the error of an earlier division, so that 1/3*3 floors to 1. */
const settled = (value: Decimal): Decimal => value.toSD(Exact.precision - 20);

type Operators = ReadonlyMap<string, (a: Decimal, b: Decimal) => Decimal>;
const ADDING: Operators = new Map([["+", (a, b) => a.plus(b)], ["-", (a, b) => settled(a).minus(settled(b))]]);
const MULTIPLYING: Operators = new Map([
  ["*", (a, b) => a.times(b)],
  ["/", (a, b) => a.div(divisor(b))],
  ["//", (a, b) => settled(a.div(divisor(b))).floor()],
  ["%", (a, b) => settled(a).mod(settled(divisor(b)))],
]);

class Parser {
  readonly #tokens: RegExpExecArray[];
  #at = 0;

  constructor(expression: string) {
    if (expression.length > LONGEST) throw new Fault(messages.tooLong(LONGEST));
    this.#tokens = [...expression.matchAll(TOKEN)];
  }

  whole(): Decimal {
    const value = this.#sum();
    return this.#at < this.#tokens.length ? this.#fail() : settled(value);
  }

  get #next(): string {
    const token = this.#tokens[this.#at]?.[0] ?? "";
    return SPELLINGS.get(token) ?? token;
  }

  #takes(token: string): boolean {
    if (this.#next !== token) return false;
    this.#at++;
    return true;
  }

  #fail(): never {
    const token = this.#tokens.at(this.#at);
    throw new Fault(messages.unexpected(token?.[0], (token?.index ?? 0) + 1));
  }

  #chain(operators: Operators, operand: () => Decimal): Decimal {
    let value = operand();
    while (operators.has(this.#next)) {
      const apply = operators.get(this.#next)!;
      this.#at++;
      value = bounded(apply(value, operand()));
    }
    return value;
  }

  #sum(): Decimal {
    return this.#chain(ADDING, () => this.#chain(MULTIPLYING, () => this.#signed()));
  }

  /** A power binds tighter than the sign before it, and groups from the right. */
  #signed(): Decimal {
    if (this.#takes("-")) return this.#signed().neg();
    if (this.#takes("+")) return this.#signed();
    const base = this.#atom();
    return this.#takes("**") ? raised(base, settled(this.#signed())) : base;
  }

  #atom(): Decimal {
    if (this.#takes("(")) {
      const value = this.#sum();
      return this.#takes(")") ? value : this.#fail();
    }
    if (!/^\.?\d/.test(this.#next)) this.#fail();
    return numberOf(this.#tokens[this.#at++][0].replaceAll("_", ""), "expression");
  }
}

export function observe(given: unknown): Comparison {
  const args = argumentsOf(given, ["expression", "claimed_result"]);
  const ledger = new Ledger(["cuenta_afirmada"]);
  const expression = textOf(args.expression, "expression");
  const claimed = claimedOf(args.claimed_result, "claimed_result");
  const label = expression.trim() || "expression";
  ledger.one(label, "expression", () => ledger.compare(new Parser(expression).whole(), claimed));
  return ledger.close();
}
