/** Babel's tree as a sketch. Types, casts and `await` are left out. */
import type { Function as FunctionNode, Node } from "@babel/types";
import { type Kind, type Sketch, sketch, type SketchedFile } from "../shortcuts/sketch.ts";
import { under } from "../shortcuts/walk.ts";
import type { CodeSource } from "../profile.ts";
import { isTypeOnly, sourceOf } from "./inspection_imports.ts";
import { bare, keyText, targetsOf } from "./inspection_nodes.ts";
import { childrenOf, isFunction, lineOf, literalOf, parseProgram } from "./syntax.ts";

type Maybe = Node | null | undefined;

const OPERATORS: Readonly<Record<string, string>> = { "===": "==", "!==": "!=", "&&": "and", "||": "or", "!": "not" };

export function sketchTypeScript(source: CodeSource): SketchedFile {
  const parsed = parseProgram(source);
  if (parsed.error) return { isPython: false, nodes: [], comments: [], error: parsed.error };
  const comments = parsed.comments.map(({ value, loc }) => ({ line: loc!.start.line, text: value }));
  return { isPython: false, nodes: under(block(parsed.program, parsed.program.body)), comments };
}

function tree(kind: Kind, text: string, at: Node, parts: readonly Sketch[] = []): Sketch {
  return sketch(kind, text, lineOf(at), at.loc?.end.line ?? 1, parts);
}

function group(kind: Kind, text: string, at: Node, nodes: readonly Maybe[]): Sketch {
  return tree(kind, text, at, nodes.map((node) => node ? convert(node) : tree("block", "", at)));
}

function block(at: Node, statements: readonly Maybe[]): Sketch {
  const flat = (node: Maybe): Node[] => {
    if (!node || node.type === "EmptyStatement") return [];
    if (node.type === "BlockStatement") return node.body.flatMap(flat);
    if (node.type === "VariableDeclaration") return node.declarations;
    const isExport = node.type === "ExportNamedDeclaration" || node.type === "ExportDefaultDeclaration";
    return isExport && node.declaration ? flat(node.declaration) : [node];
  };
  return group("block", "", at, statements.flatMap(flat));
}

function keyOf(key: Node, isComputed?: boolean): Sketch {
  return isComputed ? convert(key) : tree("string", keyText(key), key);
}

function bound(kind: Kind, at: Node, target: Sketch, value: Maybe): Sketch {
  const inner = value && bare(value);
  if (!inner) return tree(kind, "", at, [target, tree("block", "", at)]);
  const name = target.kind === "index" ? target.parts[1].text : target.text;
  return tree(kind, "", at, [target, isFunction(inner) ? functionOf(inner, name) : convert(inner)]);
}

function functionOf(node: FunctionNode, name: string): Sketch {
  const parameters = node.params.flatMap(targetsOf).map((each) => tree("name", keyText(each), each));
  const marks = "decorators" in node ? node.decorators?.map(({ expression }) => convert(expression)) ?? [] : [];
  if ("override" in node && node.override) marks.push(tree("name", "override", node));
  if (node.typeParameters) marks.push(tree("name", "generic", node));
  if ("kind" in node && node.kind !== "method") marks.push(tree("name", node.kind, node));
  const body = node.body.type === "BlockStatement"
    ? block(node.body, node.body.body)
    : tree("block", "", node.body, [group("return", "", node.body, [node.body])]);
  const parts = [tree("list", "", node, parameters), tree("list", "", node, marks), body, tree("string", "", node)];
  const defaults = node.params.flatMap((each) => each.type === "AssignmentPattern" ? [each.right] : []);
  return tree("function", name, node, [...parts, group("list", "", node, defaults)]);
}

function convert(wrapped: Node): Sketch {
  const node = bare(wrapped);
  const text = literalOf(node);
  if (text !== undefined) return tree("string", text, node);
  const module = literalOf(sourceOf(node));
  if (module === undefined) return atomOf(node) ?? compoundOf(node) ?? operationOf(node) ?? statementOf(node);
  const imported = tree("import", module, node);
  return isTypeOnly(node) ? tree("operator", "type", node, [imported]) : imported;
}

function atomOf(node: Node): Sketch | undefined {
  switch (node.type) {
    case "Identifier":
      return node.name === "undefined" ? tree("word", "null", node) : tree("name", node.name, node);
    case "ThisExpression":
      return tree("name", "self", node);
    case "MetaProperty":
      return tree("name", `${node.meta.name}.${node.property.name}`, node);
    case "NumericLiteral":
    case "BigIntLiteral":
      return tree("number", String(node.value), node);
    case "BooleanLiteral":
      return tree("word", String(node.value), node);
    case "NullLiteral":
      return tree("word", "null", node);
    case "RegExpLiteral":
      return tree("other", "RegExp", node, [tree("string", node.pattern, node)]);
  }
}

function compoundOf(node: Node): Sketch | undefined {
  switch (node.type) {
    case "TemplateLiteral":
      return group("template", "", node, node.expressions);
    case "AwaitExpression":
      return convert(node.argument);
    case "MemberExpression":
    case "OptionalMemberExpression":
      return node.computed
        ? group("index", "", node, [node.object, node.property])
        : group("member", keyText(node.property), node, [node.object]);
    case "CallExpression":
    case "OptionalCallExpression":
    case "NewExpression":
      return group("call", "", node, [node.callee, ...node.arguments]);
    case "ArrayExpression":
      return group("list", "", node, node.elements);
    case "ObjectExpression":
    case "ObjectPattern":
      return group("map", "", node, node.properties);
    case "ObjectProperty":
    case "ClassProperty":
      return bound("pair", node, keyOf(node.key, node.computed), node.value);
  }
}

function operationOf(node: Node): Sketch | undefined {
  switch (node.type) {
    case "UnaryExpression":
      return node.operator === "-" && node.argument.type === "NumericLiteral"
        ? tree("number", String(-node.argument.value), node)
        : group("operator", OPERATORS[node.operator] ?? node.operator, node, [node.argument]);
    case "BinaryExpression":
    case "LogicalExpression":
      return group("operator", OPERATORS[node.operator] ?? node.operator, node, [node.left, node.right]);
    case "AssignmentExpression":
      return node.operator === "=" ? bound("assign", node, convert(node.left), node.right) : undefined;
    case "ConditionalExpression":
      return group("choice", "", node, [node.test, node.consequent, node.alternate]);
    case "ObjectMethod":
    case "ClassMethod":
    case "ClassPrivateMethod":
      return functionOf(node, keyOf(node.key, node.computed).text);
    default:
      return isFunction(node) ? functionOf(node, "id" in node && node.id ? node.id.name : "") : undefined;
  }
}

function statementOf(node: Node): Sketch {
  switch (node.type) {
    case "ExpressionStatement":
      return convert(node.expression);
    case "BlockStatement":
    case "TSModuleBlock":
      return block(node, node.body);
    case "VariableDeclarator":
      return bound("assign", node, convert(node.id), node.init);
    case "ClassDeclaration":
    case "ClassExpression":
      return tree("class", node.id?.name ?? "", node, [
        group("list", "", node, [...node.superClass ? [node.superClass] : [], ...node.implements ?? []]),
        block(node, node.body.body),
      ]);
    default:
      return controlOf(node);
  }
}

function controlOf(node: Node): Sketch {
  const blocks = (...bodies: Maybe[]): Sketch[] => bodies.map((body) => block(body ?? node, [body]));
  switch (node.type) {
    case "IfStatement":
      return tree("if", "", node, [convert(node.test), ...blocks(node.consequent, node.alternate)]);
    case "SwitchStatement":
      return group("switch", "", node, [node.discriminant, ...node.cases]);
    case "SwitchCase":
      return tree("case", "", node, [
        ...group("list", "", node, [node.test, null]).parts,
        block(node, node.consequent),
      ]);
    case "ForStatement":
    case "ForInStatement":
    case "ForOfStatement":
    case "WhileStatement":
    case "DoWhileStatement":
      return tree("loop", "", node, [
        ...childrenOf(node).filter((child) => child !== node.body).map(convert),
        ...blocks(node.body),
      ]);
    case "ReturnStatement":
      return group("return", "", node, [node.argument]);
    case "ThrowStatement":
      return group("throw", "", node, [node.argument]);
    case "TryStatement":
      return tree("try", "", node, [
        ...blocks(node.block, null, node.finalizer),
        ...node.handler ? [convert(node.handler)] : [],
      ]);
    case "CatchClause":
      return tree("handler", node.param ? keyText(node.param) : "", node, [tree("list", "", node), convert(node.body)]);
    default:
      return group("other", node.type.replace(/Statement$/, ""), node, childrenOf(node));
  }
}
