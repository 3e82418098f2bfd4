/** The places in a syntax tree where a choice between two versions of the code can stand. */
import type { Node } from "@babel/types";

export type HolderKind = "expression" | "statement";

/** By the parent's type, the members that take any expression, so that no edit inside can regroup what is outside. */
const FREE_MEMBERS: Readonly<Record<string, readonly string[]>> = {
  ArrayExpression: ["elements"],
  ArrowFunctionExpression: ["body"],
  AssignmentExpression: ["right"],
  AssignmentPattern: ["right"],
  CallExpression: ["arguments"],
  ClassPrivateProperty: ["value"],
  ClassProperty: ["value"],
  ConditionalExpression: ["consequent", "alternate"],
  DoWhileStatement: ["test"],
  ForInStatement: ["right"],
  ForOfStatement: ["right"],
  ForStatement: ["test", "update"],
  IfStatement: ["test"],
  JSXExpressionContainer: ["expression"],
  NewExpression: ["arguments"],
  ObjectProperty: ["value"],
  OptionalCallExpression: ["arguments"],
  ReturnStatement: ["argument"],
  SpreadElement: ["argument"],
  SwitchCase: ["test"],
  SwitchStatement: ["discriminant"],
  TemplateLiteral: ["expressions"],
  ThrowStatement: ["argument"],
  VariableDeclarator: ["init"],
  WhileStatement: ["test"],
};
/** A function or a class takes its name from its place, and the others are not values. */
const NEVER_HOLDS = /Function|^ClassExpression$|^SpreadElement$|^JSXEmptyExpression$|Pattern$/;

/** `above` has the node's ancestors, the parent last. */
export function holderKind(node: Node, above: readonly Node[]): HolderKind | undefined {
  const parent = above.at(-1);
  if (!parent) return undefined;
  if (node.type.endsWith("Statement")) return statementKind(node, parent);
  if (NEVER_HOLDS.test(node.type) || namesModule(parent)) return undefined;
  if (parent.type === "ObjectProperty" && (parent.shorthand || above.at(-2)?.type !== "ObjectExpression")) {
    return undefined;
  }
  const isFree = FREE_MEMBERS[parent.type]?.some((member) =>
    [parent[member as keyof Node]].flat().includes(node as never)
  );
  return isFree ? "expression" : undefined;
}

function statementKind(node: Node, parent: Node): HolderKind | undefined {
  // `continue label` needs the label right on its loop.
  if (parent.type === "LabeledStatement" || callsSuper(node)) return undefined;
  const isPinned = node.type === "BlockStatement" && (node.directives.length > 0 || node.body.some(callsSuper));
  return isPinned ? undefined : "statement";
}

/** Compilers put the setting of fields after this call, and look for it only at the top of the constructor. */
function callsSuper(node: Node): boolean {
  return node.type === "ExpressionStatement" && node.expression.type === "CallExpression" &&
    node.expression.callee.type === "Super";
}

/** Bundlers read these arguments without running them. */
function namesModule(node: Node): boolean {
  if (node.type !== "CallExpression") return false;
  return node.callee.type === "Import" || (node.callee.type === "Identifier" && node.callee.name === "require");
}
