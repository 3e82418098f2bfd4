/** What each grammar calls the things that the metrics count. */
import type { Node } from "web-tree-sitter";
import type { CodeLanguage } from "../profile.ts";
import { type Spellings, withEveryBranch } from "./repair/conditionals.ts";
import { withoutPreprocessor } from "./repair/macros.ts";
import { olderCSharp, olderKotlin, olderSwift, withKotlinSemicolons } from "./repair/newer_syntax.ts";

export interface Grammar {
  readonly functions: readonly string[];
  /** Conditionals and loops: each is a branch, and a level of nesting. */
  readonly controls: readonly string[];
  /** Branches that do not nest. */
  readonly branches: readonly string[];
  /** Levels of nesting that are no branch. */
  readonly blocks: readonly string[];
  /** The nodes in which `&&`, `||`, `and` and `or` join conditions; `binary_expression` unless given. */
  readonly chains?: readonly string[];
  /** Turns down nodes of a listed type that do not count. */
  counts?(node: Node): boolean;
  /** Rewrites valid code that the grammar trips on, keeping every offset. It is tried on a file that does not parse. */
  respell?(text: string): string;
  /** Bolder rewritings, which keep every line, for a file that still does not parse. The gentlest come first. */
  repairs?(text: string): Iterable<Spellings>;
}

const statements = (...kinds: string[]): string[] => kinds.map((kind) => `${kind}_statement`);
const C_CONTROLS = statements("if", "for", "while", "do");

const C: Grammar = {
  respell: withEveryBranch,
  repairs: (text) => withoutPreprocessor(text, false),
  functions: ["function_definition"],
  controls: C_CONTROLS,
  branches: ["case_statement", "conditional_expression"],
  blocks: ["labeled_statement"],
  counts: (node) => node.type !== "labeled_statement" || node.lastNamedChild?.type === "compound_statement",
};

export const GRAMMARS: Partial<Record<CodeLanguage, Grammar>> = {
  rust: {
    functions: ["function_item", "closure_expression"],
    controls: ["if_expression", "for_expression", "while_expression", "loop_expression"],
    branches: ["match_arm"],
    blocks: ["unsafe_block", "try_block"],
    chains: ["binary_expression", "let_chain"],
  },
  go: {
    functions: ["function_declaration", "method_declaration", "func_literal"],
    controls: statements("if", "for"),
    branches: ["expression_case", "type_case", "communication_case"],
    blocks: ["select_statement"],
  },
  java: {
    functions: [
      "method_declaration",
      "constructor_declaration",
      "compact_constructor_declaration",
      "lambda_expression",
    ],
    controls: [...C_CONTROLS, "enhanced_for_statement"],
    branches: ["switch_label", "catch_clause", "ternary_expression"],
    blocks: statements("try", "try_with_resources", "synchronized"),
  },
  csharp: {
    functions: [
      ...["method", "constructor", "destructor", "operator", "conversion_operator", "accessor"].map((kind) =>
        `${kind}_declaration`
      ),
      "local_function_statement",
      "lambda_expression",
      "anonymous_method_expression",
    ],
    controls: [...C_CONTROLS, "foreach_statement"],
    branches: [
      "switch_section",
      "switch_expression_arm",
      "catch_clause",
      "conditional_expression",
      "from_clause",
      "where_clause",
    ],
    blocks: statements("try", "using", "lock", "unsafe", "fixed", "checked"),
    repairs: olderCSharp,
  },
  php: {
    functions: ["function_definition", "method_declaration", "anonymous_function", "arrow_function"],
    controls: [...C_CONTROLS, "foreach_statement", "else_if_clause"],
    branches: ["case_statement", "match_conditional_expression", "catch_clause", "conditional_expression"],
    blocks: ["try_statement"],
  },
  ruby: {
    functions: ["method", "singleton_method", "lambda", "block", "do_block"],
    controls: ["elsif", "for", ...["if", "unless", "while", "until"].flatMap((kind) => [kind, `${kind}_modifier`])],
    branches: ["when", "in_clause", "rescue", "rescue_modifier", "conditional"],
    blocks: ["begin"],
    chains: ["binary"],
    counts: (node) =>
      !node.type.endsWith("block") || /^(lambda|proc)$/.test(node.parent?.childForFieldName("method")?.text ?? ""),
  },
  kotlin: {
    functions: [
      "function_declaration",
      "secondary_constructor",
      "anonymous_function",
      "lambda_literal",
      "getter",
      "setter",
    ],
    controls: ["if_expression", ...statements("for", "while", "do_while")],
    branches: ["when_entry", "catch_block"],
    blocks: ["try_expression"],
    respell: withKotlinSemicolons,
    repairs: olderKotlin,
  },
  c: C,
  swift: {
    functions: [
      "function_declaration",
      "init_declaration",
      "deinit_declaration",
      "lambda_literal",
      "computed_property",
    ],
    controls: statements("if", "guard", "for", "while", "repeat_while"),
    branches: ["switch_entry", "catch_block", "ternary_expression"],
    blocks: ["do_statement"],
    // A subscript is listed whole, with its parameters.
    counts: (node) => node.type !== "computed_property" || node.parent!.type !== "subscript_declaration",
    respell: (text) => withEveryBranch(text).replaceAll("#fileID", "_fileID").replaceAll("(())", "( 0)"),
    repairs: olderSwift,
    chains: ["conjunction_expression", "disjunction_expression"],
  },
  cpp: {
    ...C,
    repairs: (text) => withoutPreprocessor(text, true),
    functions: [...C.functions, "lambda_expression"],
    controls: [...C_CONTROLS, "for_range_loop"],
    branches: [...C.branches, "catch_clause"],
    blocks: [...C.blocks, "try_statement"],
  },
};
