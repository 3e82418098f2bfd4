/** The grammar leaves what a macro call holds as tokens. This writes the bodies among them as plain items. */
import type { Node } from "web-tree-sitter";
import { parse } from "../parse.ts";
import { blank } from "./text.ts";

const HAS_BODY = /\bfn\s+\w|\bstatic\s[^;{]*=\s*(\{|if\b|match\b|[^;]*\|)/;

/** Nothing if no call can be opened. Every offset stays. */
export function withItemMacrosOpened(root: Node, text: string): string | undefined {
  let opened = text;
  for (const call of root.descendantsOfType("macro_invocation")) {
    const holder = call.parent!.type === "expression_statement" ? call.parent!.parent! : call.parent!;
    const tokens = call.lastNamedChild!;
    if (!/^(source_file|declaration_list)$/.test(holder.type) || !HAS_BODY.test(tokens.text)) continue;
    const whole = tokens.text.slice(1, -1).replace(/(?<=\bstatic\s+)ref\b/g, blank);
    const items = [whole, functionsAlone(tokens).slice(1, -1)].find(isItems);
    if (items === undefined) continue;
    // The last item may lack its `;`, so one takes the place of the closing bracket.
    const head = blank(text.slice(call.startIndex, tokens.startIndex + 1));
    opened = `${opened.slice(0, call.startIndex)}${head}${items};${opened.slice(call.endIndex)}`;
  }
  return opened === text ? undefined : opened;
}

function isItems(text: string): boolean {
  const tree = parse("rust", `${text};`);
  const { hasError } = tree.rootNode;
  tree.delete();
  return !hasError && text.trim() !== "";
}

/** The text of `tokens` with all but its functions blanked, for a macro with a syntax of its own, as `cfg_if!`. */
function functionsAlone(tokens: Node): string {
  const { children, startIndex, text } = tokens;
  let kept = "";
  let isInFunction = false;
  let start = 0;
  const keep = (from: number, piece: string): void => {
    kept += blank(text.slice(kept.length, from)) + piece;
  };
  for (const [at, child] of children.entries()) {
    if (child.type === "fn" && children[at + 1]?.type === "identifier") {
      isInFunction = true;
      start = child.startIndex - startIndex;
    }
    if (child.type === ";") isInFunction = false;
    if (child.type !== "token_tree" || !child.text.startsWith("{")) continue;
    if (isInFunction) keep(start, withTypedParameters(text.slice(start, child.startIndex - startIndex)));
    keep(child.startIndex - startIndex, isInFunction ? child.text : functionsAlone(child));
    isInFunction = false;
  }
  keep(text.length, "");
  return kept;
}

/** `proptest!` writes a parameter as `a in 0..9`. */
function withTypedParameters(header: string): string {
  const STRATEGY = /(?<=\w) in (?:"(?:\\.|[^"\\])*"|\((?:[^()]|\([^()]*\))*\)|[^,()"])+/g;
  return header.replace(STRATEGY, (found) => `:_${blank(found.slice(2))}`);
}
