/** The value that a configuration module exports, as far as its syntax tree tells. Nothing is run. */
import type { CallExpression, Node, Program } from "@babel/types";
import { literalOf } from "./syntax.ts";

/** It stands for a value that only running the module would give, and holds the source of that value. */
export const COMPUTED = /^‹[^]*›$/;

type Fields = Record<string, unknown>;

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function merged(base: unknown, over: unknown): unknown {
  if (Array.isArray(base) && Array.isArray(over)) return [...base, ...over];
  if (!isFields(base) || !isFields(over)) return isFields(base) ? base : over;
  return {
    ...base,
    ...Object.fromEntries(Object.entries(over).map(([key, value]) => [key, merged(base[key], value)])),
  };
}

/** `imported` gives what another module exports, or nothing. A spread that is not known goes under `extends`. */
export function exportedValue(program: Program, text: string, imported: (specifier: string) => unknown): unknown {
  const names = new Map<string, unknown>();
  const sourceOf = (node: Node): string => text.slice(node.start!, node.end!).replace(/\s+/g, "").replace(/'/g, '"');
  const computed = (node: Node): string => `‹${sourceOf(node)}›`;
  const keyOf = (key: Node, isComputed: boolean): string =>
    String(key.type === "Identifier" && !isComputed ? key.name : valueOf(key));

  function valueOf(node: Node): unknown {
    switch (node.type) {
      case "NumericLiteral":
      case "BooleanLiteral":
        return node.value;
      case "NullLiteral":
        return undefined;
      case "RegExpLiteral":
        return node.pattern;
      case "Identifier":
        return node.name === "undefined" ? undefined : names.get(node.name) ?? computed(node);
      case "UnaryExpression":
        return node.operator === "-" && node.argument.type === "NumericLiteral" ? -node.argument.value : computed(node);
      case "TSAsExpression":
      case "TSSatisfiesExpression":
        return valueOf(node.expression);
      case "AwaitExpression":
        return valueOf(node.argument);
      case "ArrowFunctionExpression":
      case "FunctionExpression":
      case "FunctionDeclaration":
        return node.body.type === "BlockStatement" ? resultOf(node.body.body) : valueOf(node.body);
      case "ArrayExpression":
        return itemsOf(node.elements);
      case "ObjectExpression":
        return node.properties.reduce((fields: Fields, property) => {
          if (property.type === "ObjectMethod") return fields;
          if (property.type === "ObjectProperty") {
            return { ...fields, [keyOf(property.key, property.computed)]: valueOf(property.value) };
          }
          const spread = valueOf(property.argument);
          return { ...fields, ...isFields(spread) ? spread : { extends: [fields.extends ?? [], spread].flat() } };
        }, {});
      case "MemberExpression": {
        const owner = valueOf(node.object);
        return isFields(owner) ? owner[keyOf(node.property, node.computed)] : computed(node);
      }
      case "CallExpression":
        return valueOfCall(node);
      default:
        return literalOf(node) ?? computed(node);
    }
  }

  function itemsOf(nodes: ReadonlyArray<Node | null>): unknown[] {
    return nodes.flatMap((node) =>
      !node ? [] : node.type === "SpreadElement" ? valueOf(node.argument) : [valueOf(node)]
    );
  }

  function valueOfCall(call: CallExpression): unknown {
    const callee = sourceOf(call.callee);
    const values = itemsOf(call.arguments);
    if (callee === "require") return imported(String(values[0])) ?? computed(call);
    if (callee === "globalIgnores") return { ignores: values[0] };
    if (/^(mergeConfig|merge|Object\.assign)$/.test(callee)) return values.reduce(merged, {});
    if (!values.some((value) => typeof value === "object")) return computed(call);
    if (/(^|\.)(define\w+|config|freeze)$/.test(callee)) return values.length === 1 ? values[0] : values;
    // A preset that takes overrides, as in `preset({ rules })`.
    return [`‹${callee}()›`, ...values];
  }

  function assign(target: Node, value: unknown): void {
    if (/^(module\.)?exports$/.test(sourceOf(target))) names.set("module", { exports: value });
    else if (target.type === "Identifier") names.set(target.name, value);
    else if (target.type === "MemberExpression") {
      const owner = valueOf(target.object);
      if (isFields(owner)) owner[keyOf(target.property, target.computed)] = value;
    }
  }

  function resultOf(statements: readonly Node[]): unknown {
    let result: unknown;
    for (const statement of statements) {
      const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
      if (node?.type === "ReturnStatement") return node.argument && valueOf(node.argument);
      if (node?.type === "ExportDefaultDeclaration") result = valueOf(node.declaration);
      if (node?.type === "VariableDeclaration") {
        for (const { id, init } of node.declarations) if (init) assign(id, valueOf(init));
      }
      if (node?.type === "ImportDeclaration" && node.specifiers[0]?.type === "ImportDefaultSpecifier") {
        names.set(node.specifiers[0].local.name, structuredClone(imported(node.source.value)));
      }
      if (node?.type === "ExpressionStatement" && node.expression.type === "AssignmentExpression") {
        assign(node.expression.left, valueOf(node.expression.right));
      }
    }
    return result;
  }

  names.set("module", { exports: {} });
  return resultOf(program.body) ?? (names.get("module") as Fields).exports;
}
