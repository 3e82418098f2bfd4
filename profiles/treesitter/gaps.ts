/** The parts of a tree that did not parse. */
import type { Node } from "web-tree-sitter";
import type { Gap, SensedFile } from "../profile.ts";

const MOST_QUOTED = 40;

export function firstError(root: Node, lines: number): NonNullable<SensedFile["error"]> {
  let node = root;
  for (let inner; !node.isError && (inner = node.children.find((child) => child.hasError));) node = inner;
  // A literal or a long word may be a secret.
  const quoted = node.text.trim().split(/[\n"'`=]|\w{20}/, 1)[0].slice(0, MOST_QUOTED).trim();
  const message = node.isMissing ? `missing ${node.type}` : `cannot parse${quoted && `: ${quoted}`}`;
  return { message, line: Math.min(node.startPosition.row + 1, lines) };
}

/** Each function with an error in it, which `nameOf` tells, and each error outside those. In source order. */
export function gapsIn(root: Node, lines: number, nameOf: (node: Node) => string | undefined): Gap[] {
  const gaps: Gap[] = [];
  const waiting = root.hasError ? [root] : [];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const name = nameOf(node);
    const faulty = node.children.filter((child) => child.hasError);
    if (name === undefined && !node.isError && faulty.length > 0) {
      for (const child of faulty.reverse()) waiting.push(child);
      continue;
    }
    const [line, lastLine] = [node.startPosition, node.endPosition].map(({ row }) => Math.min(row + 1, lines));
    const isKnown = name === undefined && lastLine <= (gaps.at(-1)?.lastLine ?? 0);
    if (!isKnown) gaps.push({ name, line, lastLine, error: firstError(node, lines) });
  }
  return gaps;
}

const OUTSIDE_FUNCTIONS = /^(preproc_(if|el)\w*|namespace_definition|linkage_specification|declaration_list)$/;

/** C's grammar takes a body whose header was misread for a block or a loop outside any function, and sees no error. */
export function strayBodiesIn(holder: Node): Gap[] {
  return holder.namedChildren.flatMap((node): Gap[] => {
    if (OUTSIDE_FUNCTIONS.test(node.type)) return strayBodiesIn(node);
    if (node.type !== "compound_statement" && node.type !== "while_statement") return [];
    const line = node.startPosition.row + 1;
    return [{ line, lastLine: node.endPosition.row + 1, error: { message: "a body with no header", line } }];
  });
}
