/** The mutations that `--operators all` adds at one node of TypeScript or JavaScript. */
import type { CallExpression, LogicalExpression, Node } from "@babel/types";
import type { CodeSource } from "../profile.ts";
import { bothWays, type Operator, type Site } from "../site.ts";
import { calleeName, isCall, isInMessage, isMessage } from "./sites_messages.ts";
import { isFunction } from "./syntax.ts";

type Change = Omit<Site, "probe">;

interface Place extends CodeSource {
  /** From the program down to the parent. */
  readonly ancestors: readonly Node[];
  readonly parent: Node;
}

const OPPOSITES = bothWays({
  min: "max",
  floor: "ceil",
  startsWith: "endsWith",
  toLowerCase: "toUpperCase",
  toLocaleLowerCase: "toLocaleUpperCase",
  trimStart: "trimEnd",
  padStart: "padEnd",
  indexOf: "lastIndexOf",
  some: "every",
  push: "unshift",
  pop: "shift",
});
/** Methods whose result can stand in for what they are called on. */
const SKIPPED = /^(trim|slice|substring|substr|filter|sort|toSorted|reverse|toReversed|replace|replaceAll|normalize)$/;
const BITS = new Map([["&", "|"], ["|", "&"], ["^", "&"], ["<<", ">>"], [">>", "<<"], [">>>", "<<"]]);
/** Where a text names a module, a member or a type. */
const NAMING = /^(Export|Import|TSEnumMember|TSModule|TSExternal|TaggedTemplate|JSXAttribute)/;
export const LOOP = /^(For|ForIn|ForOf|While|DoWhile)Statement$/;
const LITERAL = /Literal$|^(Array|Object|Function|ArrowFunction)Expression$|^SpreadElement$/;

export function widerChangesAt(node: Node, ancestors: readonly Node[], source: CodeSource): Change[] {
  const place = { ...source, ancestors, parent: ancestors.at(-1)! };
  const changes = [...forced(node, place), ...emptied(node, place), ...asArgument(node, place), ...ofKind(node, place)];
  if (changes.length === 0) return changes;
  const set = isMessage(node, place.parent, ancestors.at(-2)) || isInMessage(ancestors) ? "messages" : "all";
  return changes.map((change) => ({ ...change, set }));
}

function ofKind(node: Node, place: Place): Change[] {
  switch (node.type) {
    case "StringLiteral":
      return text(node, node.value === "", place);
    case "TemplateLiteral":
      return text(node, node.end! - node.start! === 2, place);
    case "ArrayExpression":
      return node.elements.length > 0 ? [untyped(replaced(node, "coleccion", "[]", place), place)] : [];
    case "ObjectExpression":
      return node.properties.length > 0 ? [untyped(replaced(node, "coleccion", "{}", place), place)] : [];
    default:
      return ofOperation(node, place);
  }
}

function ofOperation(node: Node, place: Place): Change[] {
  switch (node.type) {
    case "LogicalExpression":
      return operands(node, place);
    case "BinaryExpression": {
      const at = signAt(node.operator, node.left.end!, node.right.start!, place);
      const other = BITS.get(node.operator);
      return other ? [edit("bits", at, at + node.operator.length, other, place)] : [];
    }
    case "UnaryExpression":
      return /^[-~]$/.test(node.operator) ? [edit("signo", node.start!, node.start! + 1, " ", place)] : [];
    case "CallExpression":
      return method(node, place);
    case "OptionalCallExpression":
      return node.optional ? unchained(node, node.callee, "", place) : method(node as Node as CallExpression, place);
    case "OptionalMemberExpression":
      return node.optional ? unchained(node, node.object, node.computed ? "" : ".", place) : [];
    case "BreakStatement":
    case "ContinueStatement":
      return node.label ? [] : jump(node, place);
    default:
      return [];
  }
}

function edit(operator: Operator, start: number, end: number, replacement: string, { text }: Place): Change {
  const gap = (pair: string): string => /^[\w$]{2}$/.test(pair) ? " " : "";
  const spaced = gap(text[start - 1] + replacement[0]) + replacement + gap(replacement.slice(-1) + text[end]);
  const change = `${text.slice(start, end)} → ${replacement.trim() || "∅"}`;
  return { operator, anchor: start, start, end, text: spaced, change };
}

function replaced(node: Node, operator: Operator, replacement: string, place: Place): Change {
  return edit(operator, node.start!, node.end!, replacement, place);
}

/** Hides the new value's type from other files. A parenthesis that opens a statement would join it to the line above. */
function untyped(change: Change, { language, ancestors }: Place): Change {
  const opensStatement = ancestors.some(({ type, start }) => type === "ExpressionStatement" && start === change.start);
  const isConst = ancestors.at(-1)!.type === "TSAsExpression";
  return language === "javascript" || opensStatement || isConst
    ? change
    : { ...change, typed: `(${change.text} as any)` };
}

/** In a stretch that holds only punctuation and comments. Gives `end` if it is not there. */
function signAt(sign: string, start: number, end: number, { text }: Place): number {
  const at = text.slice(start, end).replace(/\/\*[^]*?\*\/|\/\/.*/g, (comment) => " ".repeat(comment.length))
    .indexOf(sign);
  return at < 0 ? end : start + at;
}

function text(node: Node, isEmpty: boolean, place: Place): Change[] {
  const { parent } = place;
  const isKey = "key" in parent && parent.key === node;
  const isNaming = NAMING.test(parent.type) || parent.type === "ExpressionStatement" || namesModule(parent);
  const isEncoding = node.type === "StringLiteral" && /^utf-?8$/.test(node.value);
  if (isKey || isNaming || isEncoding) return [];
  return [untyped(replaced(node, "texto", isEmpty ? '"oracle"' : '""', place), place)];
}

/** A symbol's text is only a label. */
function namesModule(node: Node): boolean {
  return isCall(node) && (node.callee.type === "Import" || /^(require|Symbol)$/.test(calleeName(node)));
}

function forced(node: Node, place: Place): Change[] {
  const { parent } = place;
  if (!("test" in parent) || parent.test !== node || parent.type === "SwitchCase") return [];
  if (node.type.endsWith("Literal") || node.type === "AssignmentExpression") return [];
  const branch = parent.type === "IfStatement" && !parent.alternate ? statementsOf(parent.consequent) : [];
  return [
    // A loop that never ends only runs into the time limit.
    ...LOOP.test(parent.type) ? [] : [replaced(node, "condicion_verdadera", "true", place)],
    // Skipping a lone statement is the same as removing it.
    ...branch.length === 1 && isRemovable(branch[0]) ? [] : [replaced(node, "condicion_falsa", "false", place)],
  ];
}

function statementsOf(node: Node): readonly Node[] {
  return node.type === "BlockStatement" ? node.body : [node];
}

function isRemovable({ type }: Node): boolean {
  return type === "ExpressionStatement" || type === "ThrowStatement";
}

function emptied(node: Node, place: Place): Change[] {
  const { parent, language, text } = place;
  if (!isFunction(parent) || parent.body !== node) return [];
  if (node.type !== "BlockStatement") {
    const isNothing = /^(undefined|null|void 0)$/.test(text.slice(node.start!, node.end!));
    return isNothing ? [] : [untyped(replaced(node, "cuerpo", "undefined", place), place)];
  }
  // A lone statement is already taken away by another operator.
  const [first, second] = node.body;
  if (!first || (!second && (isRemovable(first) || first.type === "ReturnStatement"))) return [];
  if (node.body.some(({ start }) => /^super\s*\(/.test(text.slice(start!, start! + 20)))) return [];
  const mayReturn = language !== "javascript" && !("kind" in parent && /^(constructor|set)$/.test(parent.kind));
  const typed = mayReturn ? "{ return undefined as any; }" : undefined;
  return [{ ...replaced(node, "cuerpo", "{}", place), change: "{ … } → {}", typed }];
}

/** The last argument is dropped, and any other replaced. Literals have operators of their own. */
function asArgument(node: Node, place: Place): Change[] {
  const { parent, text } = place;
  if (!isCall(parent) || namesModule(parent)) return [];
  const given: readonly Node[] = parent.arguments;
  const index = given.indexOf(node);
  if (index < 0 || /^(undefined|null|10|["']utf-?8["'])$/.test(text.slice(node.start!, node.end!))) return [];
  if (index > 0 && index === given.length - 1) {
    const comma = signAt(",", given[index - 1].end!, node.start!, place);
    const change = `${text.slice(node.start!, node.end!)} → ∅`;
    const call = text.slice(parent.start!, comma) + ")";
    return [{ ...replaced(parent, "argumento_omitido", call, place), anchor: node.start!, change }];
  }
  return LITERAL.test(node.type) ? [] : [untyped(replaced(node, "argumento_nulo", "undefined", place), place)];
}

/** Dropping the left one is named by the operator's place, since `a && b && c` has two that start at `a`. */
function operands(node: LogicalExpression, place: Place): Change[] {
  const { left, right, operator } = node;
  const { text } = place;
  const at = signAt(operator, left.end!, right.start!, place);
  const closings = text.slice(left.end!, at).replace(/\/\*[^]*?\*\/|\/\/.*|\s/g, "");
  const leftText = text.slice(node.start!, left.end!) + closings;
  const rightText = text.slice(signAt("(", at, right.start!, place), node.end!);
  const keeping = (kept: string, anchor: number, change: string): Change => ({
    ...replaced(node, "operando", /^(\{|function\b|class\b)/.test(kept) ? `(${kept})` : kept, place),
    anchor,
    change,
  });
  return [
    keeping(rightText, at, `${leftText} ${operator} → ∅`),
    keeping(leftText, right.start!, `${operator} ${rightText} → ∅`),
  ];
}

function method(call: CallExpression, place: Place): Change[] {
  const { callee } = call;
  if (callee.type !== "MemberExpression" && callee.type !== "OptionalMemberExpression") return [];
  if (callee.computed || callee.property.type !== "Identifier" || callee.object.type === "Super") return [];
  const { name, start, end } = callee.property;
  const opposite = OPPOSITES.get(name);
  // Whether `indexOf` finds anything is the same from either end.
  const isSearch = /ndexOf$/.test(name) && place.parent.type === "BinaryExpression";
  if (opposite && !isSearch) {
    const renamed = place.text.slice(call.start!, start!) + opposite + place.text.slice(end!, call.end!);
    return [{ ...replaced(call, "metodo", renamed, place), anchor: start!, change: `${name} → ${opposite}` }];
  }
  if (!SKIPPED.test(name) || place.parent.type === "ExpressionStatement" || callee.extra?.parenthesized) return [];
  const closings = place.text.slice(callee.object.end!, start!).replace(/\/\*[^]*?\*\/|\/\/.*|[^)]/g, "");
  const receiver = place.text.slice(call.start!, callee.object.end!) + closings;
  return [{ ...replaced(call, "metodo", receiver, place), anchor: start!, change: `.${name}(…) → ∅` }];
}

function unchained(node: Node, before: Node, replacement: string, place: Place): Change[] {
  const at = signAt("?.", before.end!, node.end!, place);
  return [edit("encadenamiento", at, at + 2, replacement, place)];
}

/** In a `switch`, `break` means something else; and only `break` ends a loop with no condition. */
function jump(node: Node, place: Place): Change[] {
  const around = place.ancestors.findLast(({ type }) => LOOP.test(type) || type === "SwitchStatement");
  if (!around || around.type === "SwitchStatement") return [];
  if (node.type === "ContinueStatement") return [replaced(node, "bucle", "break;", place)];
  const isEndless = "test" in around && (!around.test || around.test.type.endsWith("Literal"));
  return isEndless ? [] : [replaced(node, "bucle", "continue;", place)];
}
