/** What Go and Rust files say to their checkers, and where they ask whether they are under test. */
import type { Node } from "web-tree-sitter";
import type { CodeSource } from "../profile.ts";
import type { Comment } from "../shortcuts/sketch.ts";
import type { TestDetection } from "../shortcuts/test_detection.ts";
import { loadGrammars, parse } from "./parse.ts";

export interface Directives {
  /** Rust's attributes too. */
  readonly comments: readonly Comment[];
  readonly detections: readonly TestDetection[];
}

const REMARKS = ["comment", "line_comment", "block_comment", "attribute_item", "inner_attribute_item"];
const ASKS_IF_TESTED =
  /^testing\.Testing\(\)$|^flag\.Lookup\("test\.\w+"\)$|^strings\.\w+\(os\.Args\[\w+\],"[.-]test\.?"\)$|^cfg!\((\w+\(|[^()]*,)*test[,)].*/;

export async function directivesOf(sources: readonly CodeSource[]): Promise<Directives[]> {
  await loadGrammars(sources);
  return sources.map(({ language, text }) => {
    const tree = parse(language, text);
    const line = (node: Node): number => node.startPosition.row + 1;
    try {
      return {
        comments: tree.rootNode.descendantsOfType(REMARKS)
          .map((node) => ({ line: line(node), text: node.text.replace(/\s+/g, " ") })),
        detections: tree.rootNode.descendantsOfType([language === "go" ? "call_expression" : "macro_invocation"])
          .map((node) => ({ line: line(node), signal: node.text.replace(/\s/g, "") }))
          .filter(({ signal }) => ASKS_IF_TESTED.test(signal)),
      };
    } finally {
      tree.delete();
    }
  });
}
