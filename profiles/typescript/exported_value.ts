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
  return new Evaluation(text, imported).exportedBy(program);
}

class Evaluation {
  readonly #names = new Map<string, unknown>([["module", { exports: {} }]]);

  constructor(private readonly text: string, private readonly imported: (specifier: string) => unknown) {}

  exportedBy(program: Program): unknown {
    return this.#resultOf(program.body) ?? (this.#names.get("module") as Fields).exports;
  }

  #sourceOf(node: Node): string {
    return this.text.slice(node.start!, node.end!).replace(/\s+/g, "").replace(/'/g, '"');
  }

  #computed(node: Node): string {
    return `‹${this.#sourceOf(node)}›`;
  }

  #keyOf(key: Node, isComputed: boolean): string {
    return String(key.type === "Identifier" && !isComputed ? key.name : this.#valueOf(key));
  }

  #valueOf(node: Node): unknown {
    switch (node.type) {
      case "NumericLiteral":
      case "BooleanLiteral":
        return node.value;
      case "NullLiteral":
        return undefined;
      case "RegExpLiteral":
        return node.pattern;
      case "Identifier":
        return node.name === "undefined" ? undefined : this.#names.get(node.name) ?? this.#computed(node);
      case "UnaryExpression":
        return node.operator === "-" && node.argument.type === "NumericLiteral"
          ? -node.argument.value
          : this.#computed(node);
      default:
        return this.#compoundValueOf(node);
    }
  }

  #compoundValueOf(node: Node): unknown {
    switch (node.type) {
      case "TSAsExpression":
      case "TSSatisfiesExpression":
        return this.#valueOf(node.expression);
      case "AwaitExpression":
        return this.#valueOf(node.argument);
      case "ArrowFunctionExpression":
      case "FunctionExpression":
      case "FunctionDeclaration":
        return node.body.type === "BlockStatement" ? this.#resultOf(node.body.body) : this.#valueOf(node.body);
      case "ArrayExpression":
        return this.#itemsOf(node.elements);
      case "ObjectExpression":
        return node.properties.reduce((fields: Fields, property) => {
          if (property.type === "ObjectMethod") return fields;
          if (property.type === "ObjectProperty") {
            return { ...fields, [this.#keyOf(property.key, property.computed)]: this.#valueOf(property.value) };
          }
          const spread = this.#valueOf(property.argument);
          return { ...fields, ...isFields(spread) ? spread : { extends: [fields.extends ?? [], spread].flat() } };
        }, {});
      case "MemberExpression": {
        const owner = this.#valueOf(node.object);
        return isFields(owner) ? owner[this.#keyOf(node.property, node.computed)] : this.#computed(node);
      }
      case "CallExpression":
        return this.#valueOfCall(node);
      default:
        return literalOf(node) ?? this.#computed(node);
    }
  }

  #itemsOf(nodes: ReadonlyArray<Node | null>): unknown[] {
    return nodes.flatMap((node) =>
      !node ? [] : node.type === "SpreadElement" ? this.#valueOf(node.argument) : [this.#valueOf(node)]
    );
  }

  #valueOfCall(call: CallExpression): unknown {
    const callee = this.#sourceOf(call.callee);
    const values = this.#itemsOf(call.arguments);
    if (callee === "require") return this.imported(String(values[0])) ?? this.#computed(call);
    if (callee === "globalIgnores") return { ignores: values[0] };
    if (/^(mergeConfig|merge|Object\.assign)$/.test(callee)) return values.reduce(merged, {});
    if (!values.some((value) => typeof value === "object")) return this.#computed(call);
    if (/(^|\.)(define\w+|config|freeze)$/.test(callee)) return values.length === 1 ? values[0] : values;
    // A preset that takes overrides, as in `preset({ rules })`.
    return [`‹${callee}()›`, ...values];
  }

  #assign(target: Node, value: unknown): void {
    if (/^(module\.)?exports$/.test(this.#sourceOf(target))) this.#names.set("module", { exports: value });
    else if (target.type === "Identifier") this.#names.set(target.name, value);
    else if (target.type === "MemberExpression") {
      const owner = this.#valueOf(target.object);
      if (isFields(owner)) owner[this.#keyOf(target.property, target.computed)] = value;
    }
  }

  #resultOf(statements: readonly Node[]): unknown {
    let result: unknown;
    for (const statement of statements) {
      const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
      if (node?.type === "ReturnStatement") return node.argument && this.#valueOf(node.argument);
      if (node?.type === "ExportDefaultDeclaration") result = this.#valueOf(node.declaration);
      if (node?.type === "VariableDeclaration") {
        for (const { id, init } of node.declarations) if (init) this.#assign(id, this.#valueOf(init));
      }
      if (node?.type === "ImportDeclaration" && node.specifiers[0]?.type === "ImportDefaultSpecifier") {
        this.#names.set(node.specifiers[0].local.name, structuredClone(this.imported(node.source.value)));
      }
      if (node?.type === "ExpressionStatement" && node.expression.type === "AssignmentExpression") {
        this.#assign(node.expression.left, this.#valueOf(node.expression.right));
      }
    }
    return result;
  }
}
