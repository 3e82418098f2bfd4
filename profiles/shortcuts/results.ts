/** What a function gives back, as far as its text shows. */
import type { Sketch } from "./sketch.ts";
import { bodyOf, calledName, isAbsent, isLiteral, isWord, ownNodes, pathOf } from "./walk.ts";

/** Whether a condition holds, if that does not depend on anything. */
export function truthOf(node: Sketch): boolean | undefined {
  if (node.kind === "word") return node.text === "true";
  if (node.kind === "number") return node.text !== "0";
  if (node.kind !== "operator") return undefined;
  const truths = node.parts.map(truthOf);
  if (node.text === "not") return truths[0] === undefined ? undefined : !truths[0];
  if (node.text === "or" && truths.includes(true)) return true;
  return node.text === "and" && truths.includes(false) ? false : undefined;
}

/** The statements that can run, with constant conditions decided. Definitions are left out. */
export function reachable(block: Sketch): Sketch[] {
  const statements = block.parts.flatMap((statement) => {
    const truth = statement.kind === "if" ? truthOf(statement.parts[0]) : undefined;
    if (truth !== undefined) return reachable(statement.parts[truth ? 1 : 2]);
    return statement.kind === "function" ? [] : [statement];
  });
  const end = statements.findIndex(({ kind }) => kind === "return" || kind === "throw");
  return end < 0 ? statements : statements.slice(0, end + 1);
}

export function reachableNodes(fn: Sketch): Sketch[] {
  return reachable(bodyOf(fn)).flatMap(ownNodes);
}

/** Through `Promise.resolve`, `x or True`, and a variable that is set once to a literal and used for nothing else. */
export function plainValue(value: Sketch, scope: readonly Sketch[]): Sketch {
  if (pathOf(value) === "Promise.resolve()" && value.parts.length === 2) return plainValue(value.parts[1], scope);
  if (value.kind === "operator" && value.text === "or" && isWord(value.parts.at(-1), "true")) {
    return value.parts.at(-1)!;
  }
  if (value.kind !== "name") return value;
  const uses = scope.filter(({ kind, text, parent }) =>
    kind === "name" && text === value.text && parent!.kind !== "return"
  );
  const setting = uses.length === 1 ? uses[0].parent! : undefined;
  return setting?.kind === "assign" && isLiteral(setting.parts[1]) ? setting.parts[1] : value;
}

export function returnedValues(fn: Sketch): Sketch[] {
  const nodes = reachableNodes(fn);
  return nodes.filter(({ kind }) => kind === "return").map(({ parts }) => plainValue(parts[0], nodes));
}

/** A literal, or an empty or constant collection made by a call. */
export function isConstant(value: Sketch): boolean {
  const isMade = /^(list|dict|set|tuple|frozenset|Map|Set|Decimal|freeze)$/.test(calledName(value));
  return isLiteral(value) || isAbsent(value) || (isMade && value.parts.slice(1).every(isLiteral));
}
