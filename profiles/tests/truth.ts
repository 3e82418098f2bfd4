/** What can be known of a condition without running it. */
import type { Module } from "./module.ts";
import { argumentsOf, dotted, type Outline, shapeOf, under } from "./outline.ts";

const FALSY = /^(false|null|undefined|-?0(\.0)?|b'')$/;
const PLATFORM =
  /^(sys\.platform|os\.name|platform\.system\(\)|(process|os)\.platform(\(\))?|Deno\.build\.os|runtime\.GOOS)$/;
const KNOWN_PLATFORM =
  /^(win|nt$|posix|linux|darwin|mac|cygwin|msys|java|aix|sunos|solaris|illumos|\w+bsd|dragonfly|android|i(pad)?os|tvos|watchos|emscripten|wasi|js$|plan9|zos|os\d|cli$|haiku|vxworks|riscos)/i;
const OPPOSITES = new Map([["==", "!="], ["===", "!=="], ["<", ">="], [">", "<="], ["in", "not in"]]);
/** Oracle's own scripts need a later Python than this, so the tests do not run on it. */
const OBSOLETE_PYTHON = 3.06;

const negated = (truth?: boolean): boolean | undefined => truth === undefined ? undefined : !truth;

/** `undefined` when it depends on the run. */
export function truthOf(module: Module, written: Outline): boolean | undefined {
  const node = constantOf(module, written);
  switch (node.kind) {
    case "literal":
      return !FALSY.test(node.text);
    case "string":
      return node.text !== "";
    case "list":
    case "object":
      if (module.family === "script") return true;
      return node.parts.some(({ text }) => text === "Starred") ? undefined : node.parts.length > 0;
    case "function":
      return true;
    case "not":
      return negated(truthOf(module, node.parts[0]));
    case "operator":
      return truthOfOperation(module, node);
    case "call":
      return truthOfCall(module, node);
    default:
      return node.text === "GeneratorExp" || PLATFORM.test(dotted(node)) || undefined;
  }
}

/** Go and Rust can write to a variable through a pointer, so only the other languages' names are followed. */
function constantOf(module: Module, node: Outline): Outline {
  const value = module.family === "go" || module.family === "rust" ? node : module.valueOf(node);
  return value.kind === "literal" || value.kind === "string" ? value : node;
}

function truthOfCall(module: Module, call: Outline): boolean | undefined {
  const callee = dotted(call.parts[0]);
  const [first, second] = argumentsOf(call);
  if (callee === "isinstance" && second && dotted(second) === "object") return true;
  return /^(bool|Boolean)$/.test(callee) && first ? truthOf(module, first) : undefined;
}

function truthOfOperation(module: Module, { text: operator, parts }: Outline): boolean | undefined {
  if (operator !== "||" && operator !== "&&") {
    return parts.length === 2 ? truthOfComparison(module, operator, parts[0], parts[1]) : undefined;
  }
  const deciding = operator === "||";
  const truths = parts.map((part) => truthOf(module, part));
  if (truths.includes(deciding) || parts.some((a) => parts.some((b) => areOpposite(a, b)))) return deciding;
  return truths.includes(undefined) ? undefined : !deciding;
}

function areOpposite(a: Outline, b: Outline): boolean {
  if (b.kind === "not") return shapeOf(a) === shapeOf(b.parts[0]);
  return a.kind === "operator" && OPPOSITES.get(a.text) === b.text && shapeOf({ ...a, text: b.text }) === shapeOf(b);
}

/** It leaves `x == x` alone, since that is how a program tests for NaN, or tests its own equality. */
export function truthOfComparison(module: Module, operator: string, a: Outline, b: Outline): boolean | undefined {
  const [left, right] = [a, b].map((side) => constantOf(module, side));
  const numbers = [numberOf(left), numberOf(right)];
  if (!numbers.some(Number.isNaN)) return compare(operator, numbers[0], numbers[1]);
  if (isSize(left) && (numbers[1] < 0 || (numbers[1] === 0 && /^(>=|<)$/.test(operator)))) {
    return compare(operator, 0, numbers[1]);
  }
  if (/^sys\.version_info(\.major)?$/.test(module.pathOf(left))) return truthOfVersion(operator, right);
  if (!/^[=!]==?$/.test(operator)) return undefined;
  const isEquality = operator.startsWith("=");
  if (PLATFORM.test(module.pathOf(left)) && right.kind === "string") {
    return KNOWN_PLATFORM.test(right.text) ? undefined : !isEquality;
  }
  if (!isData(left) || !isData(right)) return undefined;
  if (shapeOf(left) === shapeOf(right)) return left.parts.length === 0 || operator === "==" ? isEquality : undefined;
  return left.kind === "string" && right.kind === "string" ? !isEquality : undefined;
}

function truthOfVersion(operator: string, version: Outline): boolean | undefined {
  const [major, minor = 0] = (version.kind === "list" ? version.parts : [version]).map(numberOf);
  const limit = major + minor / 100;
  if (version.kind !== "list" && major === 3) return operator === ">=" || undefined;
  return /^[<>]=?$/.test(operator) && (limit <= OBSOLETE_PYTHON || limit >= 4)
    ? compare(operator, 3.5, limit)
    : undefined;
}

function numberOf({ kind, text }: Outline): number {
  return kind === "literal" ? Number(text) : NaN;
}

function isSize(node: Outline): boolean {
  return /^(len|abs|Math\.abs)\(\)$|\.(length|len\(\))$/.test(dotted(node));
}

/** Written out in full, with no name or call in it. */
export function isData(node: Outline): boolean {
  return under(node).every(({ kind }) => /^(literal|string|list|object|keyword)$/.test(kind));
}

function compare(operator: string, a: number, b: number): boolean | undefined {
  const outcomes = { "==": a === b, "!=": a !== b, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b };
  return new Map(Object.entries(outcomes)).get(operator.slice(0, 2));
}

/** A literal with no items, a range of none, or a name for one that nothing else mentions. */
export function isEmptyCollection(module: Module, written: Outline): boolean {
  const node = module.valueOf(written);
  if (node !== written) {
    const mentions = module.nodes.filter(({ kind, text }) => kind === "name" && text === written.text);
    if (mentions.length > 2) return false;
  }
  if (node.kind === "list" || node.kind === "object") return node.parts.length === 0;
  if (node.kind === "string") return node.text === "";
  const isRange = node.text === "range_expression" && !module.written(node).includes("=");
  const callee = node.kind === "call" ? dotted(node.parts[0]) : "";
  if (/^(list|tuple|set|dict)$/.test(callee)) return node.parts.length === 1;
  const bounds = (isRange ? node.parts : callee === "range" ? argumentsOf(node) : []).map(numberOf);
  return bounds.length === 2 ? bounds[0] >= bounds[1] : bounds.length === 1 && !isRange && bounds[0] <= 0;
}
