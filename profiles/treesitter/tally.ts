/** The metrics of each body in a tree. */
import type { Node } from "web-tree-sitter";
import type { CodeLanguage, SensedFunction } from "../profile.ts";
import { BODIES } from "./bodies.ts";
import { GRAMMARS } from "./grammars.ts";
import { type Header, headerNamed, headerOf } from "./header.ts";

const JOINERS = ["&&", "||", "and", "or"];

/** A function or block that the sweep is inside of. */
interface Scope {
  readonly end: number;
  readonly branchesBefore: number;
  /** The deepest blocks inside it so far. */
  depth: number;
  readonly tally?: { cyclomatic: number; nesting_depth: number };
}

export interface Tallied {
  readonly measured: SensedFunction;
  /** With an error inside, its figures are a guess. */
  readonly hasError: boolean;
}

/** Nothing for a node that is no function, or has no body. */
export function headerAt(node: Node, language: CodeLanguage, text: string): Header | undefined {
  const { functions, counts } = GRAMMARS[language]!;
  const { type } = node;
  if (!node.isNamed) return undefined;
  const plain = functions.includes(type) && counts?.(node) !== false ? headerOf(node, text) : undefined;
  // A Ruby `proc` is a block too, and goes by the name that it is bound to.
  const name = plain && language === "ruby" ? undefined : BODIES[language]?.[type]?.(node);
  return name === undefined ? plain : { ...headerNamed(node, name, text), edition: 2 };
}

/** One sweep over the nodes that matter, in source order: each step across the WebAssembly border is slow. */
export function talliesIn(root: Node, language: CodeLanguage, text: string): Tallied[] {
  const grammar = GRAMMARS[language]!;
  const { controls, blocks, chains = ["binary_expression"] } = grammar;
  const bodies = [...grammar.functions, ...Object.keys(BODIES[language] ?? {})];
  const found: Tallied[] = [];
  const open: Scope[] = [];
  let branches = 0;
  const closeUpTo = (index: number): void => {
    while (open.length > 0 && open.at(-1)!.end <= index) {
      const { tally, depth, branchesBefore } = open.pop()!;
      const outer = open.at(-1);
      if (tally) Object.assign(tally, { cyclomatic: 1 + branches - branchesBefore, nesting_depth: depth });
      if (outer) outer.depth = Math.max(outer.depth, depth + (tally ? 0 : 1));
    }
  };
  const openBody = (node: Node): void => {
    const header = headerAt(node, language, text);
    if (!header) return;
    const tally = { ...header, cyclomatic: 1, nesting_depth: 0 };
    found.push({ measured: tally, hasError: node.hasError });
    open.push({ end: node.endIndex, branchesBefore: branches, depth: 0, tally });
  };
  for (const node of root.descendantsOfType([...bodies, ...controls, ...grammar.branches, ...blocks, ...JOINERS])) {
    const { type } = node;
    closeUpTo(node.startIndex);
    if (bodies.includes(type)) {
      openBody(node);
      continue;
    }
    const counts = JOINERS.includes(type)
      ? chains.includes(node.parent!.type)
      : node.isNamed && grammar.counts?.(node) !== false;
    if (!counts) continue;
    if (!blocks.includes(type)) branches++;
    // PHP's tree puts an `elseif` beside the branches that follow it; every other puts them inside.
    const last = type === "else_if_clause" ? node.parent! : node;
    if (controls.includes(type) || blocks.includes(type)) {
      open.push({ end: last.endIndex, branchesBefore: branches, depth: 0 });
    }
  }
  closeUpTo(Infinity);
  return found;
}
