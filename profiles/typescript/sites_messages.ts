/** Tells what a log or an error says from what the code does. */
import type { CallExpression, NewExpression, Node, OptionalCallExpression } from "@babel/types";

type Call = CallExpression | OptionalCallExpression | NewExpression;

const LOG = /(^|[._#])(console|log|logger|logging)\.(trace|debug|info|log|warn|warning|error|fatal)$|^(debug|warn)$/i;
const ERROR = /(Error|Exception)$/;
const CHECK = /^(assert|invariant)$/;
const MESSAGE_NAME = /^(msg|message)$|[a-z]Message$/;

export function isCall(node: Node): node is Call {
  return node.type === "CallExpression" || node.type === "OptionalCallExpression" || node.type === "NewExpression";
}

export function calleeName({ callee }: Call): string {
  return dottedName(callee);
}

function dottedName(node: Node): string {
  if (node.type === "Identifier") return node.name;
  if (node.type === "PrivateName") return node.id.name;
  const isMember = node.type === "MemberExpression" || node.type === "OptionalMemberExpression";
  return isMember ? `${dottedName(node.object)}.${dottedName(node.property)}` : "";
}

export function isInMessage(ancestors: readonly Node[]): boolean {
  return ancestors.some((node, i) => i > 0 && isMessage(node, ancestors[i - 1], ancestors[i - 2]));
}

/** Any argument of a log, and the wording of an error. What else an error carries is behaviour. */
export function isMessage(node: Node, parent: Node, above?: Node): boolean {
  if (parent.type === "VariableDeclarator") return MESSAGE_NAME.test(dottedName(parent.id)) && isWording(node);
  if (!isCall(parent) || node === parent.callee) return false;
  const name = calleeName(parent);
  if (LOG.test(name)) return true;
  if (CHECK.test(name)) return node !== parent.arguments[0];
  return (above?.type === "ThrowStatement" || ERROR.test(name)) && isWording(node);
}

function isWording(node: Node): boolean {
  if (node.type === "BinaryExpression") return isWording(node.left) || isWording(node.right);
  if (node.type === "ConditionalExpression") return isWording(node.consequent);
  return node.type === "StringLiteral" || node.type === "TemplateLiteral" || MESSAGE_NAME.test(dottedName(node));
}
