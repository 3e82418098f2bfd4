/** Babel's tree as an outline. Types are left out. */
import type { Function as FunctionNode, ImportDeclaration, Node } from "@babel/types";
import type { CodeSource } from "../profile.ts";
import type { Kind, Outline, Outlined } from "../tests/outline.ts";
import { bare, keyText } from "./inspection_nodes.ts";
import { childrenOf, isFunction, literalOf, parseProgram } from "./syntax.ts";

type Part = Node | Outline | null | undefined;

export function outline(sources: readonly CodeSource[]): Outlined[] {
  return sources.map((source) => {
    const { program, error } = parseProgram(source);
    return program ? { root: outlineOf(program) } : { error };
  });
}

function make(kind: Kind, node: Node, text = "", parts: readonly Part[] = []): Outline {
  const made = parts.flatMap((part) => !part ? [] : "type" in part ? [outlineOf(part)] : [part]);
  return { kind, text, start: node.start ?? 0, end: node.end ?? 0, parts: made };
}

function block(node: Node, ...parts: Part[]): Outline {
  const [only] = parts;
  return only && "type" in only && only.type === "BlockStatement" && parts.length === 1
    ? outlineOf(only)
    : make("block", node, "", parts);
}

function outlineOf(wrapped: Node): Outline {
  const node = bare(wrapped);
  if (isFunction(node)) return functionOf(node);
  return valueOf(node) ?? operationOf(node) ?? statementOf(node) ??
    make("other", node, node.type, /^TS(?!Module)/.test(node.type) ? [] : childrenOf(node));
}

function functionOf(node: FunctionNode): Outline {
  const name = "key" in node ? keyText(node.key) : "id" in node ? node.id?.name : "";
  const body = node.body.type === "BlockStatement" ? node.body : make("return", node.body, "", [node.body]);
  const made = make("function", node, name, [block(node), block(node, ...node.params), block(node, body)]);
  return node.type === "ObjectMethod" ? make("keyword", node, name, [made]) : made;
}

function valueOf(node: Node): Outline | undefined {
  const text = literalOf(node);
  if (text !== undefined) return make("string", node, text);
  switch (node.type) {
    case "Identifier":
      return node.name === "undefined" ? make("literal", node, "undefined") : make("name", node, node.name);
    case "ThisExpression":
      return make("name", node, "this");
    case "NumericLiteral":
    case "BooleanLiteral":
    case "BigIntLiteral":
      return make("literal", node, String(node.value));
    case "NullLiteral":
      return make("literal", node, "null");
    case "RegExpLiteral":
      return make("literal", node, `/${node.pattern}/${node.flags}`);
    case "TemplateElement":
      return make("string", node, node.value.raw);
    case "JSXText":
      return make("string", node, node.value.trim());
    case "JSXIdentifier":
      return make("name", node, node.name);
    case "ArrayExpression":
    case "ArrayPattern":
      return make("list", node, "", node.elements);
    case "ObjectExpression":
    case "ObjectPattern":
      return make("object", node, "", node.properties);
    case "ObjectProperty": {
      const key = keyText(node.key, node.computed);
      return key ? make("keyword", node, key, [node.value]) : undefined;
    }
  }
}

function operationOf(node: Node): Outline | undefined {
  switch (node.type) {
    case "MemberExpression":
    case "OptionalMemberExpression": {
      const key = literalOf(node.property) ?? keyText(node.property, node.computed);
      return key ? make("member", node, key, [node.object]) : undefined;
    }
    case "CallExpression":
    case "OptionalCallExpression":
    case "NewExpression":
      return make("call", node, "", [node.callee, ...node.arguments]);
    case "TaggedTemplateExpression":
      return make("call", node, "", [node.tag, node.quasi]);
    case "ImportExpression":
      return make("call", node, "", [make("name", node, "require"), node.source]);
    case "UnaryExpression":
      if (node.operator === "-" && node.argument.type === "NumericLiteral") {
        return make("literal", node, `-${node.argument.value}`);
      }
      return make(node.operator === "!" ? "not" : "operator", node, node.operator, [node.argument]);
    case "BinaryExpression":
    case "LogicalExpression":
      return make("operator", node, node.operator, [node.left, node.right]);
    case "ConditionalExpression":
      return make("if", node, "", [node.test, node.consequent, node.alternate]);
    case "AwaitExpression":
      return make("await", node, "", [node.argument]);
    case "AssignmentExpression":
      return make("assign", node, node.operator === "=" ? "=" : "+=", [node.left, node.right]);
    case "UpdateExpression":
      return make("assign", node, "+=", [node.argument, make("literal", node, "1")]);
  }
}

function statementOf(node: Node): Outline | undefined {
  switch (node.type) {
    case "Program":
    case "BlockStatement":
      return make("block", node, "", node.body);
    case "ExpressionStatement":
      return outlineOf(node.expression);
    case "ExportNamedDeclaration":
      return node.declaration ? outlineOf(node.declaration) : undefined;
    case "VariableDeclaration":
      return make("block", node, "", node.declarations);
    case "VariableDeclarator":
      return make("assign", node, "declare", [node.id, node.init ?? make("other", node, "unset")]);
    case "ImportDeclaration":
      return importsOf(node);
    case "ClassDeclaration":
    case "ClassExpression": {
      const parts = [block(node), block(node, node.superClass), block(node, ...node.body.body)];
      return make("class", node, node.id?.name, parts);
    }
    default:
      return controlOf(node);
  }
}

function controlOf(node: Node): Outline | undefined {
  switch (node.type) {
    case "IfStatement":
      return make("if", node, "", [node.test, block(node, node.consequent), block(node, node.alternate)]);
    case "ForOfStatement":
    case "ForInStatement":
      return make("for", node, "", [node.left, node.right, block(node, node.body)]);
    case "WhileStatement":
      return make("while", node, "", [node.test, block(node, node.body)]);
    case "ForStatement": {
      const condition = node.test ?? make("literal", node, "true");
      return block(node, node.init, make("while", node, "", [condition, block(node, node.body), node.update]));
    }
    case "TryStatement":
      return make("try", node, "", [node.block, block(node), block(node, node.finalizer), node.handler]);
    case "CatchClause":
      return make("catch", node, node.param ? keyText(node.param) : "", [block(node), node.body]);
    case "ReturnStatement":
      return make("return", node, "", [node.argument]);
    case "ThrowStatement":
      return make("throw", node, "", [node.argument]);
    case "BreakStatement":
    case "ContinueStatement":
      return make("jump", node, node.type === "BreakStatement" ? "break" : "continue");
  }
}

function importsOf(node: ImportDeclaration): Outline {
  const imports = node.specifiers.map((specifier) => {
    const taken = specifier.type === "ImportSpecifier" ? keyText(specifier.imported) : "";
    return make("import", node, specifier.local.name, [node.source, make("string", node, taken)]);
  });
  return make("block", node, "", imports);
}
