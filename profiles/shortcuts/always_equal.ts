/** Objects that pass any comparison. */
import type { Sketch, SketchedFile } from "./sketch.ts";
import { classOf, isLiteral, isWord, pathOf, qualifiedName, statementOf } from "./walk.ts";
import { reachableNodes, returnedValues, truthOf } from "./results.ts";

export interface AlwaysEqual {
  readonly line: number;
  /** The method or the wildcard. */
  readonly means: string;
  readonly owner: string;
}

const AGREES = /^(__eq__|__contains__|equals?|eq|isEqual(To)?|asymmetricMatch)$/;
const CONVERTS = /^(valueOf|toPrimitive)$/;
const WILDCARD = /(^|\.)mock\.ANY$|^expect\.(anything|any)$/;

export function alwaysEqual({ nodes }: SketchedFile): AlwaysEqual[] {
  const hasWildcard = nodes.some(({ kind, text, parts }) =>
    kind === "import" && /(^|\.)mock$/.test(text) && parts.some((name) => name.text === "ANY")
  );
  return nodes.filter((node) => {
    if (node.kind === "function") return agreesWithAll(node);
    if (node.kind === "member") return WILDCARD.test(pathOf(node));
    return hasWildcard && node.kind === "name" && node.text === "ANY" && statementOf(node).kind !== "import";
  }).map((node) => ({ line: node.line, means: pathOf(node) || node.text, owner: qualifiedName(node) }));
}

function agreesWithAll(fn: Sketch): boolean {
  const isNegated = fn.text === "__ne__";
  if (!isNegated && !AGREES.test(fn.text) && !CONVERTS.test(fn.text)) return false;
  const values = returnedValues(fn).filter((value) => pathOf(value) !== "NotImplemented");
  if (values.length === 0) return false;
  const nodes = reachableNodes(fn);
  if (CONVERTS.test(fn.text)) {
    // JavaScript passes `valueOf` nothing, so one that reads an argument only shares the name.
    const argument = fn.text === "valueOf" ? fn.parts[0].parts[0]?.text : undefined;
    const mentions = nodes.filter((node) => node.kind === "name" && !fn.parts[0].parts.includes(node));
    if (argument && mentions.some(({ text }) => text === argument)) return false;
    // One that counts its calls gives another value to each comparison.
    return values.every(isLiteral) || nodes.some(({ kind, text }) => kind === "other" && text === "UpdateExpression");
  }
  const isUnconditional = !nodes.some(({ kind }) => kind === "throw");
  if (isUnconditional && values.every((value) => truthOf(value) === !isNegated)) return true;
  // It asks only for the other's type, and not for its own, as a singleton would.
  const own = [fn.parts[0].parts[0]?.text, "super", "__class__", classOf(fn)?.text];
  return fn.text === "__eq__" && !nodes.some(({ kind, text }) => kind === "name" && own.includes(text)) &&
    nodes.some((node) => pathOf(node) === "isinstance()") && !values.every((value) => isWord(value, "false"));
}
