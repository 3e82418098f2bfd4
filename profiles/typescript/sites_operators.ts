/** The mutations of one node of TypeScript or JavaScript. */
import type { BinaryExpression, Node } from "@babel/types";
import type { CodeSource } from "../profile.ts";
import type { Operator, Site } from "../site.ts";

type Change = Omit<Site, "probe">;

const SWAPS: ReadonlyArray<readonly [Operator, Readonly<Record<string, string>>]> = [
  ["comparador", { "<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==", "===": "!==", "!==": "===" }],
  ["booleano", { "&&": "||", "||": "&&", "&&=": "||=", "||=": "&&=" }],
  ["aritmetica", { "+": "-", "-": "+", "*": "/", "/": "*", "%": "*", "**": "*", "++": "--", "--": "++" }],
  ["aritmetica", { "+=": "-=", "-=": "+=", "*=": "/=", "/=": "*=", "%=": "*=", "**=": "*=" }],
];

export function changesAt(node: Node, parent: Node, source: CodeSource): Change[] {
  const { text } = source;
  switch (node.type) {
    case "BinaryExpression":
    case "LogicalExpression":
    case "AssignmentExpression":
      return infix(node as BinaryExpression, text);
    case "UpdateExpression":
      // A loop that counts the wrong way only runs into the time limit.
      if (parent.type === "ForStatement" && node === parent.update) return [];
      return swapped(node.operator, node.prefix ? node.start! : node.end! - 2, text);
    case "UnaryExpression":
      return node.operator === "!" ? [withoutNot(node.start!, text)] : [];
    case "BooleanLiteral":
      return [replaced(node, text, "constante", String(!node.value))];
    case "NumericLiteral":
    case "BigIntLiteral":
      return isKey(node, parent) ? [] : increased(node, node.value, text);
    case "ReturnStatement":
      return node.argument ? returningNothing(node.start!, node.argument, source) : [];
    case "ExpressionStatement":
    case "ThrowStatement":
      return removed(node, text);
    default:
      return [];
  }
}

function replaced(node: Node, text: string, operator: Operator, replacement: string, shown = replacement): Change {
  const start = node.start!, end = node.end!;
  return { operator, anchor: start, start, end, text: replacement, change: `${text.slice(start, end)} → ${shown}` };
}

function removed(statement: Node, text: string): Change[] {
  return /^super\s*\(/.test(text.slice(statement.start!)) ? [] : [replaced(statement, text, "sentencia", ";", "∅")];
}

function isKey(node: Node, parent: Node): boolean {
  return "key" in parent && parent.key === node && !("computed" in parent && parent.computed);
}

function increased(node: Node, value: number | bigint, text: string): Change[] {
  if (typeof value === "number" && value + 1 === value) return [];
  const next = typeof value === "bigint" ? `${value + 1n}n` : String(value + 1);
  return [replaced(node, text, "constante", text[node.end!] === "." ? `(${next})` : next)];
}

function infix(node: BinaryExpression, text: string): Change[] {
  const { operator, left, right } = node;
  const between = text.slice(left.end!, right.start!).replace(
    /\/\*[^]*?\*\/|\/\/.*/g,
    (comment) => " ".repeat(comment.length),
  );
  const at = left.end! + between.indexOf(operator);
  if (operator === "in" || operator === "instanceof") {
    const start = node.start!, end = node.end!, change = `${operator} → !(${operator})`;
    return [{ operator: "comparador", anchor: at, start, end, text: `!(${text.slice(start, end)})`, change }];
  }
  const joinsText = [left, right].some(({ type }) => type === "StringLiteral" || type === "TemplateLiteral");
  return joinsText && operator.startsWith("+") ? [] : swapped(operator, at, text);
}

function swapped(token: string, start: number, text: string): Change[] {
  const end = start + token.length;
  // `a+-b` must not become `a--b`.
  const gap = (neighbour = ""): string => /[-+*/!<>]/.test(neighbour) ? " " : "";
  return SWAPS.filter(([, swaps]) => token in swaps).map(([operator, swaps]) => ({
    operator,
    anchor: start,
    start,
    end,
    text: gap(text[start - 1]) + swaps[token] + gap(text[end]),
    change: `${token} → ${swaps[token]}`,
  }));
}

function withoutNot(start: number, text: string): Change {
  const gap = /[\w$]/.test(text[start - 1] ?? "") ? " " : "";
  return { operator: "negacion", anchor: start, start, end: start + 1, text: gap, change: "!… → …" };
}

function returningNothing(anchor: number, value: Node, { text, language }: CodeSource): Change[] {
  const start = value.start!, end = value.end!, gap = /\w/.test(text[start - 1]) ? " " : "";
  if (/^(undefined|void 0)$/.test(text.slice(start, end))) return [];
  const typed = language === "javascript" ? undefined : `${gap}undefined as any`;
  const change = "return … → return undefined";
  return [{ operator: "retorno", anchor, start, end, text: `${gap}undefined`, typed, change }];
}
