/** The mutations that Go, Rust and Java share. Their grammars name most of these nodes alike. */
import type { Operator } from "../../site.ts";
import { type Change, type Dialect, FUNCTION, replacing } from "./dialect.ts";
import type { Syntax } from "./syntax.ts";

export interface FileFacts {
  readonly dialect: Dialect;
  readonly textNames: ReadonlySet<string>;
}

const SWAPS: ReadonlyArray<readonly [Operator, Readonly<Record<string, string>>]> = [
  ["comparador", { "<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==" }],
  ["booleano", { "&&": "||", "||": "&&" }],
  ["aritmetica", { "+": "-", "-": "+", "*": "/", "/": "*", "%": "*", "++": "--", "--": "++" }],
  ["aritmetica", { "+=": "-=", "-=": "+=", "*=": "/=", "/=": "*=", "%=": "*=" }],
  ["bits", { "&": "|", "|": "&", "^": "&", "<<": ">>", ">>": "<<", ">>>": "<<" }],
];
const OPERATION =
  /^(binary_expression|compound_assignment_expr|assignment_(statement|expression)|(inc|dec)_statement|update_expression)$/;
const NUMBER = /^(int|integer|float|(decimal|hex|octal|binary)_integer|decimal_floating_point)_literal$/;
const TEXT = /^((interpreted|raw)_)?string_literal$/;
const TEXT_CALL = /^(\w+\.)?(Sprint\w*|Itoa|Format\w+|Join|Repeat|string|String\.\w+)\(|[.:](to_?)?string\(\)$/i;
const LOOP = /^(for|while|do|enhanced_for|loop)_(statement|expression)$/;
const SWITCH = /^(\w*switch_(statement|expression)|select_statement)$/;
/** One more would not fit the type that they are the largest of. */
const LARGEST = [7n, 8n, 15n, 16n, 31n, 32n, 63n, 64n, 127n, 128n].map((bits) => 2n ** bits - 1n);

export function changesAt(node: Syntax, facts: FileFacts): Change[] {
  const { dialect } = facts;
  const removal = dialect.isRemovable(node)
    ? [replacing(node, "sentencia", "", dialect.guarded(false, node.text))]
    : [];
  return [
    ...removal.map((change) => node.parent!.type.endsWith("_statement") ? { ...change, text: "{}" } : change),
    ...OPERATION.test(node.type) ? [...swapped(node, facts), ...operands(node, dialect)] : [],
    ...node.type === "unary_expression" ? withoutSign(node, dialect) : [],
    ...literal(node),
    ...forced(node, dialect),
    ...opposite(node, dialect),
    ...emptied(node, dialect),
    ...jump(node),
    ...dialect.ownChanges(node),
  ];
}

export function isText(node: Syntax): boolean {
  return TEXT.test(node.type);
}

function swapped(node: Syntax, facts: FileFacts): Change[] {
  const sign = node.children.find((child) => !node.named.includes(child))!;
  const swap = SWAPS.find(([, swaps]) => Object.hasOwn(swaps, sign.type));
  // A loop that counts the wrong way only runs into the time limit.
  if (!swap || node.field === "update") return [];
  const [operator, swaps] = swap;
  if (operator === "booleano" && facts.dialect.binds(node)) return [];
  if (/^\+=?$/.test(sign.type) && joinsText(node, facts)) return [];
  // `a+-b` must not become `a--b`, nor `a<=-b` Go's `a<-b`.
  const gap = /[-+*/&<]/.test(node.source[sign.end]) ? " " : "";
  const change = replacing(sign, operator, swaps[sign.type]);
  // To Rust, the `<` of `a as T < b` opens type arguments.
  const followsCast = /\bas\s+\w+\s*$/.test(node.named[0].text) && /^<<?$/.test(change.text);
  return followsCast ? [] : [{ ...change, text: change.text + gap }];
}

/** Grammars know no types, so this goes by literals, well-known calls, and how the file declares each name. */
function joinsText(sum: Syntax, { textNames }: FileFacts): boolean {
  const holdsText = (node: Syntax): boolean =>
    OPERATION.test(node.type) || /^(expression_list|parenthesized_expression)$/.test(node.type)
      ? node.named.some(holdsText)
      : isText(node) || node.type === "reference_expression" || TEXT_CALL.test(node.text) ||
        textNames.has(/(\w+)(\[.*\]|\(.*\))?$/.exec(node.text)?.[1] ?? "");
  let whole = sum;
  while (whole.parent!.type === "binary_expression" && whole.parent!.child("operator")!.type === "+") {
    whole = whole.parent!;
  }
  return holdsText(whole);
}

/** Dropping the left one is named by the operator's place, since `a && b && c` has two that start at `a`. */
function operands(node: Syntax, dialect: Dialect): Change[] {
  const [left, sign, right] = node.children;
  if (!/^(&&|\|\|)$/.test(sign.type) || dialect.binds(node)) return [];
  const neutral = (operand: Syntax): string => `(${constant(sign.type === "&&", operand)})`;
  const dropping = (anchor: Syntax, kept: Syntax, typed: string): Change => ({
    ...replacing(node, "operando", kept.text, typed),
    anchor: anchor.start,
  });
  return [
    dropping(sign, right, `${neutral(left)} ${sign.type} ${right.text}`),
    dropping(right, left, `${left.text} ${sign.type} ${neutral(right)}`),
  ];
}

/** It has that value, and never runs the condition, whose names are still used. */
function constant(value: boolean, condition: Syntax): string {
  return `${value ? "true ||" : "false &&"} (${condition.text})`;
}

function withoutSign(node: Syntax, dialect: Dialect): Change[] {
  const [sign, operand] = node.children;
  const operator = sign.type === "!" ? "negacion" : /^[-~]$/.test(sign.type) ? "signo" : undefined;
  if (!operator || dialect.binds(node) || LARGEST.includes((wholeNumber(operand.text)?.value ?? 0n) - 1n)) return [];
  return [{ ...replacing(node, operator, operand.text), change: `${sign.type}… → …` }];
}

function literal(node: Syntax): Change[] {
  const { type, text, parent } = node;
  if (/^(true|false|boolean_literal)$/.test(type)) {
    return isLoopCondition(node) ? [] : [replacing(node, "constante", String(text !== "true"))];
  }
  if (isText(node)) {
    const isPlain = /^(r#*)?["`]/.test(text) && !/^"utf-?8"$/i.test(text);
    return isPlain ? [replacing(node, "texto", /^(""|``)$/.test(text) ? '"oracle"' : '""')] : [];
  }
  if (!NUMBER.test(type)) return [];
  const whole = type.includes("float") ? undefined : wholeNumber(text);
  if (whole) {
    const fits = !LARGEST.includes(whole.value) && !(parent!.text[0] === "-" && LARGEST.includes(whole.value - 1n));
    const digits = /^0x/i.test(text) ? `0x${(whole.value + 1n).toString(16)}` : whole.value + 1n;
    return fits ? [replacing(node, "constante", digits + whole.suffix)] : [];
  }
  const [, digits, suffix] = /^([\d.]+(?:e[-+]?\d+)?)(f32|f64|[fd]|)$/i.exec(text.replaceAll("_", "")) ?? [];
  const next = Number(digits) + 1;
  if (!(next > Number(digits))) return [];
  return [replacing(node, "constante", (Number.isInteger(next) ? next.toFixed(1) : next) + suffix)];
}

/** Nothing for `017`, whose base depends on the language. */
function wholeNumber(text: string): { value: bigint; suffix: string } | undefined {
  const written = /^(0x[\da-f]+|0[bo]\d+|0|[1-9]\d*)(l|[iuf](?:\d+|size)|)$/i.exec(text.replaceAll("_", ""));
  return written ? { value: BigInt(written[1]), suffix: written[2] } : undefined;
}

/** The statement or expression that it is the condition of. Java's parentheses are part of the statement. */
function governed(node: Syntax): Syntax | undefined {
  const isWrapped = node.parent?.type === "parenthesized_expression";
  const { field, parent, type } = isWrapped ? node.parent : node;
  if (node.type === "parenthesized_expression" || !parent || SWITCH.test(parent.type)) return undefined;
  const isBare = parent.type === "for_statement" && field === "" && !type.endsWith("_clause");
  return field === "condition" || isBare ? parent : undefined;
}

function isLoopCondition(node: Syntax): boolean {
  const type = governed(node)?.type ?? "";
  return LOOP.test(type) || type === "for_clause";
}

function forced(node: Syntax, dialect: Dialect): Change[] {
  const owner = governed(node);
  if (!owner || /^(true|false)$|cfg!/.test(node.text) || dialect.binds(node)) return [];
  let branch = owner.child("alternative") ? undefined : owner.child("consequence");
  while (branch?.named.length === 1 && /^(block|statement_list)$/.test(branch.type)) branch = branch.named[0];
  return [
    // A loop that never ends only runs into the time limit.
    ...isLoopCondition(node) ? [] : [replacing(node, "condicion_verdadera", "true", constant(true, node))],
    // Skipping a lone statement is the same as removing it.
    ...branch && dialect.isRemovable(branch)
      ? []
      : [replacing(node, "condicion_falsa", "false", constant(false, node))],
  ];
}

function opposite(node: Syntax, { opposites }: Dialect): Change[] {
  const other = node.type.endsWith("identifier") ? opposites.get(node.text) : undefined;
  if (!other) return [];
  const { field, parent } = node;
  const isCalled = field === "function" || (field === "field" && parent!.field === "function") ||
    (field === "name" && (parent!.type === "method_invocation" || parent!.field === "function"));
  // The file's own function, or an imported one, may have no opposite.
  const isOwn = new RegExp(`\\b(fn|func|use|import static)\\b[^;\\n{]*\\b${node.text}\\b`).test(node.source);
  const isBare = field === "function" || (parent!.type === "method_invocation" && !parent!.child("object"));
  const hasOpposite = new RegExp(`\\b${other}\\b`).test(node.source) ||
    (!isOwn && (!isBare || /^m(in|ax)$/.test(other)));
  return isCalled && hasOpposite ? [replacing(node, "metodo", other)] : [];
}

/** A lone statement is already taken away by another operator. */
function emptied(body: Syntax, dialect: Dialect): Change[] {
  if (body.field !== "body" || !FUNCTION.test(body.parent!.type)) return [];
  const [first, second] = body.named[0]?.type === "statement_list" ? body.named[0].named : body.named;
  const isTaken = !second && (!first || dialect.isRemovable(first) || !/^(?!return).*_statement$/.test(first.type));
  const leaving = isTaken ? undefined : dialect.emptyReturn(body.parent!);
  if (!leaving) return [];
  const typed = `{ ${dialect.guarded(true, leaving)}\n${body.text.slice(1).replace(/^\r?\n/, "")}`;
  const change = replacing(body, "cuerpo", `{ ${leaving} }`, typed);
  return [{ ...change, change: `{ … } → { ${leaving} }` }];
}

/** In a `switch`, `break` means something else; and only `break` ends a loop with no condition. */
function jump(node: Syntax): Change[] {
  const word = /^(break|continue)_(statement|expression)$/.exec(node.type)?.[1];
  if (!word || node.named.length > 0) return [];
  const around = node.above(new RegExp(`${LOOP.source}|${SWITCH.source}`));
  if (!around || SWITCH.test(around.type)) return [];
  const header = node.source.slice(around.start, around.child("body")!.start);
  const isEndless = around.type === "loop_expression" || /^\w+\s*(\(?\s*true\s*\)?\s*)?$|;\s*;/.test(header);
  return isEndless ? [] : [replacing(node.children[0], "bucle", word === "break" ? "continue" : "break")];
}
