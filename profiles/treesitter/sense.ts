import type { Node, Parser, Tree } from "web-tree-sitter";
import { parserFor } from "../../app/system/grammars.ts";
import type { CodeLanguage, CodeSource, SensedFile, SensedFunction } from "../profile.ts";
import { lineCount } from "../text.ts";
import { type Grammar, GRAMMARS } from "./grammars.ts";
import { headerOf } from "./header.ts";

const JOINERS = ["&&", "||", "and", "or"];

const parsers = new Map<CodeLanguage, Parser>();

export async function loadGrammars(sources: readonly CodeSource[]): Promise<void> {
  for (const { language } of sources) parsers.set(language, await parserFor(language));
}

export async function sense(sources: readonly CodeSource[]): Promise<SensedFile[]> {
  await loadGrammars(sources);
  return sources.map(({ file, language, text }) => {
    const tree = parse(language, text), root = tree.rootNode, lines = lineCount(text);
    try {
      return {
        file,
        language,
        lines,
        error: root.hasError ? firstError(root, lines) : undefined,
        functions: functionsIn(root, GRAMMARS[language]!, text),
        imports: [],
        isScript: text.startsWith("#!"),
        isEmpty: text.trim() === "",
      };
    } finally {
      tree.delete();
    }
  });
}

/** Its grammar must be loaded, and the caller deletes the tree. */
export function parse(language: CodeLanguage, text: string): Tree {
  // Several grammars end a statement at a line break, and at nothing else.
  const treeOf = (source: string): Tree => parsers.get(language)!.parse(`${source}\n`)!;
  const first = treeOf(text), respelled = first.rootNode.hasError ? GRAMMARS[language]!.respell?.(text) ?? text : text;
  if (respelled === text) return first;
  const second = treeOf(respelled), [kept, dropped] = second.rootNode.hasError ? [first, second] : [second, first];
  dropped.delete();
  return kept;
}

export function firstError(root: Node, lines: number): NonNullable<SensedFile["error"]> {
  let node = root;
  for (let inner; !node.isError && (inner = node.children.find((child) => child.hasError));) node = inner;
  const message = node.isMissing
    ? `missing ${node.type}`
    : `cannot parse: ${node.text.trim().split("\n")[0].slice(0, 60)}`;
  return { message, line: Math.min(node.startPosition.row + 1, lines) };
}

/** A function or block that the sweep is inside of. */
interface Scope {
  readonly end: number;
  readonly branchesBefore: number;
  /** The deepest blocks inside it so far. */
  depth: number;
  readonly tally?: { cyclomatic: number; nesting_depth: number };
}

/** One sweep over the nodes that matter, in source order: each step across the WebAssembly border is slow. */
function functionsIn(root: Node, grammar: Grammar, text: string): SensedFunction[] {
  const { functions, controls, blocks, chains = ["binary_expression"] } = grammar;
  const found: SensedFunction[] = [];
  const open: Scope[] = [];
  let branches = 0;
  const closeUpTo = (index: number): void => {
    while (open.length > 0 && open.at(-1)!.end <= index) {
      const { tally, depth, branchesBefore } = open.pop()!, outer = open.at(-1);
      if (tally) Object.assign(tally, { cyclomatic: 1 + branches - branchesBefore, nesting_depth: depth });
      if (outer) outer.depth = Math.max(outer.depth, depth + (tally ? 0 : 1));
    }
  };
  for (const node of root.descendantsOfType([...functions, ...controls, ...grammar.branches, ...blocks, ...JOINERS])) {
    const { type } = node;
    const counts = JOINERS.includes(type)
      ? chains.includes(node.parent!.type)
      : node.isNamed && grammar.counts?.(node) !== false;
    if (!counts) continue;
    closeUpTo(node.startIndex);
    const header = functions.includes(type) ? headerOf(node, text) : undefined;
    const tally = header && { ...header, cyclomatic: 1, nesting_depth: 0 };
    if (tally) found.push(tally);
    if (!functions.includes(type) && !blocks.includes(type)) branches++;
    // PHP's tree puts an `elseif` beside the branches that follow it; every other puts them inside.
    const last = type === "else_if_clause" ? node.parent! : node;
    if (tally || controls.includes(type) || blocks.includes(type)) {
      open.push({ end: last.endIndex, branchesBefore: branches, depth: 0, tally });
    }
  }
  closeUpTo(Infinity);
  return found;
}
