import { messages as engineMessages } from "../../core/engine/messages.ts";
import { numberFrom } from "../../core/json/read.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import { ABOUT } from "../../core/scalars/messages.ts";
import type { Json } from "../../core/value.ts";
import { LIST, MEMBERSHIP } from "../../core/vocabulary.ts";
import { spell } from "../keywords.ts";
import { type Line, type Placed, WORD } from "../line.ts";
import type { Reading } from "../lines.ts";
import { messages, wanted } from "../messages.ts";

export const COMPARATOR = /[=!<>]=|[<>]/y;
export const LITERALS: ReadonlyMap<string, Json> = new Map([["true", true], ["false", false], ["null", null]]);
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?(?![\w.])/y;
/** A key inside an object, or a position inside a list. */
export const NESTED_KEY = /\w+/y;
const HYPHENATED = /(?<=\w)(?:-[A-Za-z_]\w*)+(?![\w(]|\.\w)/y;
const NULL_TEST = /(?:is|es) +(?:(?:not|no) +)?(?:null|nulo)/iy;
const HOLE = /\$[A-Za-z_]\w*/y;
const ALIAS = /\w+ *\./y;

/** Far past any limit that a project can set; it only keeps recursion off the end of the stack. */
export const DEEPEST = 300;

/** Reads the expressions and literals of one line. */
export class ExpressionReader {
  readonly #heights = new Map<Json, number>();
  #nesting = 0;

  constructor(readonly line: Line, readonly reading: Reading, readonly allowsHoles: boolean) {}

  expression(): Placed {
    return this.#chain("o", () => this.#chain("y", () => this.#negation()));
  }

  /** A `$parameter` if one comes next, or else what `read` gives. */
  holeOr(read: () => Json): Placed {
    return this.line.placed(() => {
      const hole = this.line.sees(HOLE);
      if (hole === undefined) return read();
      if (!this.allowsHoles && this.line.number > 0) this.line.fail(messages.strayHole());
      this.line.take(hole);
      return ["$", hole.slice(1)];
    });
  }

  literal(): Placed {
    return this.holeOr(() => {
      const value = this.#literal();
      return value === undefined ? this.line.expected(wanted.literal) : value;
    });
  }

  #chain(operator: "y" | "o", operand: () => Placed): Placed {
    const start = this.line.mark(), operands = [operand()];
    while (this.line.takeWord("operator", operator)) operands.push(operand());
    return operands.length === 1 ? operands[0] : this.#node(start, operator, operands);
  }

  #negation(): Placed {
    const { line } = this, start = line.mark();
    if (line.sees(ALIAS) || !line.takeWord("operator", "no")) return this.#comparison();
    return this.#node(start, "no", [this.#nested(() => this.#negation())]);
  }

  #comparison(): Placed {
    const { line } = this, start = line.mark(), left = this.#sum();
    const comparator = line.match(COMPARATOR);
    if (comparator === undefined) return this.#membership(start, left) ?? left;
    const comparison = this.#node(start, comparator, [left, this.#sum()]);
    if (line.sees(COMPARATOR)) line.fail(messages.secondComparator());
    return comparison;
  }

  #membership(start: number, value: Placed): Placed | undefined {
    const { line } = this;
    if (line.sees(NULL_TEST)) line.expected(wanted.comparator, engineMessages.askMissing());
    const before = line.position;
    const isNegated = line.takeWord("operator", "no");
    if (!line.takeWord("operator", "en")) {
      line.position = before;
      return undefined;
    }
    const membership = this.#node(start, MEMBERSHIP, [value, this.#sum()]);
    return isNegated ? this.#node(start, "no", [membership]) : membership;
  }

  #sum(): Placed {
    const start = this.line.mark();
    let sum = this.#product();
    for (let sign; (sign = this.line.match(/[+-]/y));) {
      sum = this.#node(start, sign === "+" ? "mas" : "menos", [sum, this.#product()]);
    }
    return sum;
  }

  #product(): Placed {
    const start = this.line.mark();
    let product = this.#atom();
    while (this.line.take("*")) product = this.#node(start, "por", [product, this.#atom()]);
    return product;
  }

  #atom(): Placed {
    return this.holeOr(() => {
      const literal = this.#literal();
      if (literal !== undefined) return literal;
      const start = this.line.mark();
      if (this.line.take("[")) return this.#node(start, LIST, this.#listUpTo("]")).value;
      if (!this.line.take("(")) return this.#named();
      const inner = this.#nested(() => this.expression());
      if (this.line.peek() === ",") this.line.expected(wanted.words(")"), messages.listHelp());
      this.line.expect(")");
      return inner.value;
    });
  }

  #literal(): Json | undefined {
    const { line } = this;
    if (line.peek() === '"') return line.string();
    const start = line.mark(), number = line.match(NUMBER);
    if (number !== undefined) return line.checking(line.spanFrom(start), () => numberFrom(number, DEFAULT_LIMITS));
    const word = line.sees(WORD) ?? "";
    return LITERALS.has(word) && line.take(word) ? LITERALS.get(word) : undefined;
  }

  #named(): Json {
    const { line } = this, start = line.mark(), isQuoted = line.peek() === "`";
    const isOperator = line.sees(WORD) === spell("operator", "no", line.surface) && !line.sees(ALIAS);
    if (isOperator || (!isQuoted && !line.sees(WORD))) line.expected(wanted.expression);
    const name = line.placed(() => line.name(WORD));
    if (line.take(".")) return this.reading.node("campo", name, line.placed(() => this.#fieldPath()));
    const isBareIf = name.value === spell("function", "si", line.surface) && line.sees(ALIAS);
    if (isBareIf) line.expected(wanted.words("("), ABOUT.si);
    if (line.peek() !== "(") return this.reading.node("col", name);
    if (!isQuoted && this.reading.isOwnFunction(name.value)) return this.#call(start, name);
    line.position = start;
    return this.#call(start, line.placed(() => line.name(WORD, "function")));
  }

  /** One name, however many keys lead to it. */
  #fieldPath(): string {
    const { line } = this;
    const keys = [line.name(WORD)];
    for (let key; (key = this.#nextKey()) !== undefined;) keys.push(key);
    // A nested field has no column to be subtracted from it.
    if (keys.length > 1 && line.sees(HYPHENATED)) line.fail(messages.hyphenInKey(keys.at(-1) + line.sees(HYPHENATED)!));
    return keys.join(".");
  }

  /** After a dot or, as other languages have it, in brackets. */
  #nextKey(): string | undefined {
    const { line } = this;
    if (line.take(".")) return line.name(NESTED_KEY);
    if (!line.take("[")) return undefined;
    const key = line.peek() === '"'
      ? line.string()
      : line.match(/\d+/y) ?? line.expected(wanted.text, messages.eachItemHelp());
    line.expect("]");
    return key;
  }

  #listUpTo(closing: string): Placed[] {
    const items: Placed[] = [];
    if (this.line.peek() !== closing) {
      do items.push(this.#nested(() => this.expression())); while (this.line.take(","));
    }
    this.line.expect(closing);
    return items;
  }

  #call(start: number, callee: Placed<string>): Json {
    const { line } = this;
    line.expect("(");
    if (callee.value !== "hecho" && callee.value !== "col") return this.#node(start, callee, this.#listUpTo(")")).value;
    const name = this.holeOr(() => line.name(WORD));
    line.expect(")");
    return this.#node(start, callee, [name]).value;
  }

  #nested(read: () => Placed): Placed {
    if (++this.#nesting > DEEPEST) this.line.fail(messages.tooDeep());
    const result = read();
    this.#nesting--;
    return result;
  }

  #node(start: number, head: Placed | string, operands: readonly Placed[]): Placed {
    const value = this.reading.node(head);
    let height = 1;
    for (const operand of operands) {
      this.reading.append(value, operand);
      height = Math.max(height, 1 + (this.#heights.get(operand.value) ?? 0));
    }
    if (height > DEEPEST) this.line.fail(messages.tooDeep());
    this.#heights.set(value, height);
    return { value, span: this.line.spanFrom(start) };
  }
}
