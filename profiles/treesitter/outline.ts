/** Go's and Rust's trees as outlines. Attributes and build tags become calls. */
import type { Node } from "web-tree-sitter";
import type { CodeSource } from "../profile.ts";
import type { Kind, Outline, Outlined } from "../tests/outline.ts";
import { lineCount } from "../text.ts";
import { firstError } from "./gaps.ts";
import { loadGrammars, parse } from "./parse.ts";

type Part = Node | Outline | null | undefined;

const WRAPPERS = /^(expression_statement|parenthesized_expression|expression_list|literal_element|else_clause)$/;
const BLOCKS = /^(source_file|block|statement_list|declaration_list|parameter_list|parameters|closure_parameters)$/;
const BUILD_TAG = /^\/\/(?:go:build| ?\+build) (.*)/;

export async function outline(sources: readonly CodeSource[]): Promise<Outlined[]> {
  await loadGrammars(sources);
  return sources.map((source) => {
    // The grammar leaves a macro's arguments as tokens, and reads a call's as code.
    const text = source.language === "rust" ? source.text.replace(/\b(assert(_eq|_ne)?)!\(/g, "$1 (") : source.text;
    const outlined = outlineText({ ...source, text });
    return outlined.error && text !== source.text ? outlineText(source) : outlined;
  });
}

function outlineText({ language, text }: CodeSource): Outlined {
  const tree = parse(language, text);
  try {
    const root = tree.rootNode;
    return root.hasError ? { error: firstError(root, lineCount(text)) } : { root: outlineOf(root) };
  } finally {
    tree.delete();
  }
}

function make(kind: Kind, node: Node, text = "", parts: readonly Part[] = []): Outline {
  const made = parts.flatMap((part) => !part ? [] : "kind" in part ? [part] : [outlineOf(part)]);
  return { kind, text, start: node.startIndex, end: node.endIndex, parts: made };
}

function block(node: Node, ...parts: Part[]): Outline {
  return make("block", node, "", parts);
}

function childrenOf(node: Node | null): Node[] {
  return node?.namedChildren.filter(({ type }) => !type.endsWith("comment")) ?? [];
}

function outlineOf(node: Node): Outline {
  const { type } = node;
  if (WRAPPERS.test(type)) {
    const children = childrenOf(node);
    return children.length === 1 ? outlineOf(children[0]) : make("list", node, "", children);
  }
  if (BLOCKS.test(type)) return block(node, ...statementsOf(node));
  return valueOf(node, type) ?? operationOf(node, type) ?? statementOf(node, type) ??
    make("other", node, node.namedChildCount > 0 ? type : node.text, childrenOf(node));
}

/** Rust's attributes stand before what they decorate, as its siblings. */
function statementsOf(parent: Node): Outline[] {
  const statements: Outline[] = [];
  let attributes: Outline[] = [];
  for (const node of parent.namedChildren) {
    const { type } = node;
    const tag = type === "comment" && statements.length === 0 ? BUILD_TAG.exec(node.text)?.[1] : undefined;
    if (tag) statements.push(make("call", node, "", [make("name", node, "go:build"), make("string", node, tag)]));
    if (type.endsWith("comment")) continue;
    if (type === "statement_list") statements.push(...statementsOf(node));
    else if (type === "attribute_item") attributes.push(attributeOf(node));
    else {
      const made = outlineOf(node);
      const isDecorated = attributes.length > 0 && (made.kind === "function" || made.kind === "class");
      const parts = [block(node, ...attributes), ...made.parts.slice(1)];
      statements.push(isDecorated ? { ...made, start: attributes[0].start, parts } : made);
      attributes = [];
    }
  }
  return statements;
}

function attributeOf(item: Node): Outline {
  const [name, value] = childrenOf(item.firstNamedChild);
  return make("call", item, "", [name, ...value?.type === "token_tree" ? tokensOf(value) : [value]]);
}

/** `not(windows), a = "b"` gives a call, a name and a string. */
function tokensOf(tree: Node): Outline[] {
  const tokens: Outline[] = [];
  for (const node of childrenOf(tree)) {
    if (node.type !== "token_tree") tokens.push(outlineOf(node));
    else if (node.previousSibling?.type !== "identifier") tokens.push(make("list", node, "", tokensOf(node)));
    else tokens.push(make("call", node, "", [tokens.pop(), ...tokensOf(node)]));
  }
  return tokens;
}

function valueOf(node: Node, type: string): Outline | undefined {
  if (/^(\w+_)?identifier$/.test(type) && !type.startsWith("scoped")) return make("name", node, node.text);
  if (type.endsWith("string_literal")) return make("string", node, node.text.replace(/^\w*#*["`]|["`]#*$/g, ""));
  if (/^(int|integer|float|boolean|char|rune)_literal$|^(true|false|nil)$/.test(type)) {
    return make("literal", node, type === "nil" ? "null" : node.text);
  }
  if (type === "composite_literal") {
    const isCollection = /slice|array|map/.test(node.firstNamedChild!.type);
    return isCollection ? outlineOf(node.lastNamedChild!) : undefined;
  }
  if (type === "literal_value" || type === "array_expression") return make("list", node, "", childrenOf(node));
  if (type === "parameter_declaration") return block(node, ...node.childrenForFieldName("name"));
}

function operationOf(node: Node, type: string): Outline | undefined {
  const field = (name: string): Node | null => node.childForFieldName(name);
  switch (type) {
    case "selector_expression":
    case "field_expression":
    case "scoped_identifier":
      return make("member", node, node.lastNamedChild!.text, [node.firstNamedChild]);
    case "call_expression":
      return make("call", node, "", [field("function"), ...childrenOf(field("arguments"))]);
    case "macro_invocation": {
      const tokens = tokensOf(node.lastNamedChild!);
      const name = field("macro")!;
      return name.text === "vec"
        ? make("list", node, "", tokens)
        : make("call", node, "", [name, make("other", node, "tokens", tokens)]);
    }
    case "unary_expression": {
      const operator = node.firstChild!.text;
      return make(operator === "!" ? "not" : "operator", node, operator, [node.lastNamedChild]);
    }
    case "binary_expression":
      return make("operator", node, field("operator")!.text, [field("left"), field("right")]);
    case "short_var_declaration":
    case "assignment_statement":
    case "assignment_expression":
      return make("assign", node, "=", [field("left"), field("right")]);
    case "inc_statement":
    case "compound_assignment_expr":
      return make("assign", node, "+=", [node.firstNamedChild, node.lastNamedChild]);
    case "let_declaration":
    case "var_spec":
    case "const_spec": {
      const target = field("pattern") ?? field("name") ?? make("name", node, "_");
      return make("assign", node, "declare", [target, field("value") ?? make("other", node, "unset")]);
    }
  }
}

function statementOf(node: Node, type: string): Outline | undefined {
  const field = (name: string): Node | null => node.childForFieldName(name);
  switch (type) {
    case "function_declaration":
    case "method_declaration":
    case "func_literal":
    case "function_item":
    case "closure_expression":
    case "mod_item": {
      const parts = [block(node), field("parameters") ?? block(node), field("body") ?? block(node)];
      return make(type === "mod_item" ? "class" : "function", node, field("name")?.text, parts);
    }
    case "inner_attribute_item":
      return attributeOf(node);
    case "if_statement":
    case "if_expression": {
      const made = make("if", node, "", [field("condition"), field("consequence"), block(node, field("alternative"))]);
      return field("initializer") ? block(node, field("initializer"), made) : made;
    }
    default:
      return loopOrExitOf(node, type);
  }
}

function loopOrExitOf(node: Node, type: string): Outline | undefined {
  const field = (name: string): Node | null => node.childForFieldName(name);
  switch (type) {
    case "for_expression":
      return make("for", node, "", [field("pattern"), field("value"), field("body")]);
    case "while_expression":
      return make("while", node, "", [field("condition"), field("body")]);
    case "for_statement": {
      const head = node.firstNamedChild!;
      if (head.type !== "range_clause") return make("while", node, "", [head, field("body")]);
      const target = head.childForFieldName("left") ?? block(node);
      return make("for", node, "", [target, head.childForFieldName("right"), field("body")]);
    }
    case "return_statement":
    case "return_expression":
      return make("return", node, "", childrenOf(node));
    case "break_statement":
    case "break_expression":
    case "continue_statement":
    case "continue_expression":
      return make("jump", node, type.split("_")[0]);
  }
}
