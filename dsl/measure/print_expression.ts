import { Fault, type Lang } from "../../core/diagnostic.ts";
import { brief } from "../../core/display.ts";
import { writeJson } from "../../core/json/write.ts";
import { SIGNS } from "../../core/scalars/names.ts";
import { isNode, type Json } from "../../core/value.ts";
import { COMPARATORS, isOneOf, LIST, MEMBERSHIP } from "../../core/vocabulary.ts";
import { spell } from "../keywords.ts";
import { quotedName, WORD, writtenName } from "../line.ts";
import { messages } from "../messages.ts";
import { LITERALS, NESTED_KEY } from "./read_expression.ts";

const COMPARISON = 3;
const RANKS: ReadonlyMap<Json, number> = new Map([["o", 1], ["y", 2], ["no", 4], ["mas", 5], ["menos", 5], ["por", 6]]);

/** How a macro's parameter is written where the template uses it. */
export type HoleRole = "name" | "word" | "text" | "expression";

export function unprintable(node: Json | undefined): never {
  throw new Fault(messages.unprintable(brief(node ?? null)));
}

export function listOf(node: Json | undefined): Json[] {
  return Array.isArray(node) ? node : unprintable(node);
}

export function textOf(node: Json | undefined): string {
  return typeof node === "string" ? node : unprintable(node);
}

export function printExpression(tree: Json, surface: Lang = "es"): string {
  return new ExpressionPrinter(surface).expression(tree);
}

export class ExpressionPrinter {
  /** The holes printed since someone last cleared this. */
  holes: Map<string, HoleRole> = new Map();

  constructor(readonly surface: Lang) {}

  holeOr(node: Json, role: HoleRole, print: (node: Json) => string): string {
    if (!isNode(node, "$")) return print(node);
    this.holes.set(textOf(node[1]), role);
    return `$${node[1]}`;
  }

  name(node: Json, pattern: RegExp): string {
    return this.holeOr(node, "name", (name) => writtenName(textOf(name), pattern));
  }

  expression(tree: Json): string {
    return this.holeOr(tree, "expression", (node) => {
      if (Array.isArray(node)) return this.#operation(textOf(node[0]), node.slice(1));
      return node instanceof Map || (typeof node === "number" && !Number.isFinite(node))
        ? unprintable(node)
        : writeJson(node);
    });
  }

  #operation(head: string, operands: Json[]): string {
    const { surface } = this, [first, second] = operands;
    if (head === "campo") return `${this.#leading(textOf(first), false)}.${writtenField(textOf(second))}`;
    if (head === "col") {
      return isNode(first, "$") ? `col(${this.name(first, WORD)})` : this.#leading(textOf(first), true);
    }
    if (head === "hecho") return `${spell("function", head, surface)}(${this.name(first, WORD)})`;
    if (head === LIST) return `[${operands.map((operand) => this.expression(operand)).join(", ")}]`;
    if (isMembership([head, ...operands])) return this.#membership(operands, "");
    if (head === "no" && isMembership(first)) {
      return this.#membership(first.slice(1), `${spell("operator", head, surface)} `);
    }
    const rank = rankOf([head, ...operands]);
    if (head === "no") return `${spell("operator", head, surface)} ${this.#operand(first, rank)}`;
    if (rank < COMPARISON) {
      // A `y` under an `o` needs no parentheses, but reads better with them.
      return operands.map((operand) => this.#operand(operand, COMPARISON)).join(
        ` ${spell("operator", head, surface)} `,
      );
    }
    if (rank === COMPARISON) {
      return operands.map((operand) => this.#operand(operand, RANKS.get("mas")!)).join(` ${head} `);
    }
    if (rank < Infinity) return `${this.#operand(first, rank)} ${SIGNS.get(head)} ${this.#operand(second, rank + 1)}`;
    const callee = this.#isReserved(head, true) ? quotedName(head) : writtenName(head, WORD, surface, "function");
    return `${callee}(${operands.map((operand) => this.expression(operand)).join(", ")})`;
  }

  #membership(operands: Json[], negation: string): string {
    const [value, holder] = operands.map((operand) => this.#operand(operand, RANKS.get("mas")!));
    return `${value} ${negation}${spell("operator", "en", this.surface)} ${holder}`;
  }

  /** In parentheses unless it binds at least as tightly as `rank`. */
  #operand(node: Json, rank: number): string {
    return rankOf(node) < rank ? `(${this.expression(node)})` : this.expression(node);
  }

  #leading(name: string, standsAlone: boolean): string {
    return this.#isReserved(name, standsAlone) ? quotedName(name) : writtenName(name, WORD);
  }

  #isReserved(name: string, standsAlone: boolean): boolean {
    return LITERALS.has(name) || (standsAlone && name === spell("operator", "no", this.surface));
  }
}

/** Key by key where it looks like a path; a header such as `Net wt. (kg)` stays in one piece. */
export function writtenField(name: string): string {
  if (!/^[\w-]+(\.[\w-]+)+$/.test(name)) return writtenName(name, WORD);
  return name.split(".").map((key, at) => writtenName(key, at === 0 ? WORD : NESTED_KEY)).join(".");
}

function isMembership(node: Json): node is Json[] {
  return isNode(node, MEMBERSHIP) && node.length === 3;
}

function rankOf(node: Json): number {
  if (isNode(node, MEMBERSHIP) ? node.length === 3 : isNode(node, "no") && isMembership(node[1])) return COMPARISON;
  if (!Array.isArray(node) || (SIGNS.has(node[0]) && node.length !== 3)) return Infinity;
  return isOneOf(COMPARATORS, node[0]) ? COMPARISON : RANKS.get(node[0]) ?? Infinity;
}
