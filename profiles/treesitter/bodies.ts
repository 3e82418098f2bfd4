/** Bodies that are no plain function: initialisers, computed members, observers and blocks. */
import type { Node } from "web-tree-sitter";
import type { CodeLanguage } from "../profile.ts";

/** By node type, the name that such a node is listed under; none for a node that is no body of its own. */
export type Bodies = Readonly<Record<string, (node: Node) => string | undefined>>;

const field = (node: Node | null, name: string): Node | null => node?.childForFieldName(name) ?? null;
const hasArrow = (node: Node): boolean => field(node, "value")?.type === "arrow_expression_clause";

/** A constant that is worked out by statements, and not just written down. */
function rustConstant(node: Node): string | undefined {
  const isWorkedOut = /block$|^(if|match)_expression$/.test(field(node, "value")?.type ?? "");
  return isWorkedOut ? field(node, "name")?.text : undefined;
}

/** By the method that takes it, as `<each>`; `define_method(:total)` defines `total`. */
function rubyBlock({ parent }: Node): string | undefined {
  if (parent!.type === "lambda") return undefined;
  const method = field(parent, "method")?.text ?? "block";
  const defined = field(parent, "arguments")?.firstNamedChild;
  return /^define_(singleton_)?method$/.test(method) && defined?.type === "simple_symbol"
    ? defined.text.slice(1)
    : `<${method}>`;
}

const isCppOperator = (node: Node | null): boolean =>
  node?.type === "operator_cast" || (node?.type === "qualified_identifier" && isCppOperator(field(node, "name")));

export const BODIES: Partial<Record<CodeLanguage, Bodies>> = {
  rust: { const_item: rustConstant, static_item: rustConstant, async_block: () => "<async>" },
  java: {
    static_initializer: () => "<static>",
    block: ({ parent }) => /^(class_body|enum_body_declarations)$/.test(parent!.type) ? "<init>" : undefined,
  },
  csharp: {
    property_declaration: (node) => hasArrow(node) ? field(node, "name")?.text : undefined,
    indexer_declaration: (node) => hasArrow(node) ? "this[]" : undefined,
    conversion_operator_declaration: (node) =>
      field(node, "body") ? `operator ${field(node, "type")?.text}` : undefined,
  },
  php: {
    property_hook: (node) => field(node, "body") ? node.children.find(({ type }) => type === "name")?.text : undefined,
  },
  ruby: { block: rubyBlock, do_block: rubyBlock, begin_block: () => "<BEGIN>", end_block: () => "<END>" },
  kotlin: { anonymous_initializer: () => "<init>" },
  swift: {
    willset_clause: () => "willSet",
    didset_clause: () => "didSet",
    subscript_declaration: (node) => /\breturn\b|[^\s{}]/.test(bodyText(node)) ? "subscript" : undefined,
  },
  cpp: {
    function_definition(node): string | undefined {
      const declarator = field(node, "declarator");
      const isTried = node.namedChildren.some(({ type }) => type === "try_statement");
      if (!isTried && !(isCppOperator(declarator) && field(node, "body"))) return undefined;
      return declarator!.text.split("(")[0].replace(/^(\w+::)+|^[*&\s]+/g, "").trim();
    },
  },
};

/** A protocol's `{ get set }` is no body. */
function bodyText(subscript: Node): string {
  return subscript.lastNamedChild!.text.replace(/\b(get|set|mutating|nonmutating|async|throws)\b/g, "");
}
