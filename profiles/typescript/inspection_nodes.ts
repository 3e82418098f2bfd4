import type { Node } from "@babel/types";
import { childrenOf } from "./syntax.ts";

/** `root` and all under it, each before its children. */
export function nodesUnder(root: Node): Node[] {
  const nodes: Node[] = [], pending = [root];
  for (let node; (node = pending.pop());) {
    nodes.push(node);
    for (const child of childrenOf(node).reverse()) pending.push(child);
  }
  return nodes;
}

/** Without the casts around it. */
export function bare(node: Node): Node {
  return /^TS(As|Satisfies|NonNull)Expression$|^TSTypeAssertion$/.test(node.type) && "expression" in node
    ? bare(node.expression as Node)
    : node;
}

/** `a.b.c`, `expect().toBe`; it starts with a dot when no name is at its root. */
export function dotted(wrapped: Node): string {
  const node = bare(wrapped);
  if (node.type === "Identifier") return node.name;
  if (node.type === "MemberExpression" || node.type === "OptionalMemberExpression") {
    return `${dotted(node.object)}.${keyText(node.property, node.computed)}`;
  }
  return node.type === "CallExpression" ? `${dotted(node.callee)}()` : "";
}

export function keyText(key: Node, isComputed = false): string {
  if (key.type === "StringLiteral" || key.type === "NumericLiteral") return String(key.value);
  if (key.type === "PrivateName") return `#${key.id.name}`;
  return key.type === "Identifier" && !isComputed ? key.name : "";
}

/** What `node` calls or constructs; empty if it does neither. */
export function calleeOf(node: Node): string {
  return node.type === "CallExpression" || node.type === "OptionalCallExpression" || node.type === "NewExpression"
    ? dotted(node.callee).replace(/^(globalThis|window|global)\./, "")
    : "";
}

/** The variables or members that a pattern writes to. */
export function targetsOf(node: Node | null | undefined): Node[] {
  switch (node?.type) {
    case undefined:
      return [];
    case "ObjectPattern":
      return node.properties.flatMap((each) => targetsOf(each.type === "RestElement" ? each : each.value));
    case "ArrayPattern":
      return node.elements.flatMap(targetsOf);
    case "AssignmentPattern":
      return targetsOf(node.left);
    case "RestElement":
      return targetsOf(node.argument);
    case "TSParameterProperty":
      return targetsOf(node.parameter);
    default:
      return [bare(node!)];
  }
}

/** The names of values, types and namespaces that `node` itself declares. */
export function namesDeclared(node: Node): string[] {
  const parts: (Node | null | undefined)[] = [];
  if ("id" in node && node.type !== "PrivateName" && node.type !== "TSEnumMember") parts.push(node.id as Node);
  if ("params" in node && !node.type.includes("TypeParameter")) parts.push(...node.params as Node[]);
  if (node.type === "CatchClause") parts.push(node.param);
  if (node.type === "ImportDeclaration") parts.push(...node.specifiers.map(({ local }) => local));
  if (node.type === "TSTypeParameter") parts.push(node.name);
  if (node.type === "TSMappedType") parts.push(node.key);
  return parts.flatMap(targetsOf).map(rootOf);
}

/** The `a` of `a.b[0].c`, and of the type `a.B`; empty if no name is there. */
export function rootOf(node: Node): string {
  return node.type === "TSQualifiedName" ? rootOf(node.left) : dotted(node).split(".")[0];
}
