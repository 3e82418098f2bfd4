/** What the operators need to know of one compiled language, so that its mutants compile. */
import type { Mutator } from "../../profile.ts";
import type { Operator, Site } from "../../site.ts";
import type { Syntax } from "./syntax.ts";

export type Change = Omit<Site, "probe">;

export interface Dialect {
  readonly failures: NonNullable<Mutator["failures"]>;
  /** Types, imports, attributes, inline tests, and constants that must differ from each other. */
  isLeftAlone(node: Syntax): boolean;
  takesProbe(node: Syntax): boolean;
  /** A statement, on one line. */
  probe(name: string, number: number): string;
  /** Where the probe can be defined, or what it needs can be imported. */
  definitionAt(root: Syntax): number;
  /** What goes at `definitionAt`, on one line, and what goes at the end of the file. With no `sink` the probe raises. */
  definition(name: string, sink?: { readonly path: string; readonly label: string }): readonly [string, string];
  /** The names in a file that hold text, on which `+` has no `-`. */
  textNames(root: Syntax): Syntax[];
  /** Whether it gives a name its value, so that it cannot be skipped or turned round. */
  binds(condition: Syntax): boolean;
  isRemovable(node: Syntax): boolean;
  /** The statement under a constant condition. To the compiler it may or may not run, and its names are used. */
  guarded(runs: boolean, statement: string): string;
  /** A statement that leaves the function with the empty value of its type, if that is known. */
  emptyReturn(declaration: Syntax): string | undefined;
  readonly opposites: ReadonlyMap<string, string>;
  /** Whether it is a call that writes a log; one that makes an error. */
  isLog(node: Syntax): boolean;
  isError(node: Syntax): boolean;
  /** The changes that have no like in the other languages. */
  ownChanges(node: Syntax): Change[];
}

export const FUNCTION = /^(function_(declaration|item)|method_declaration|func_literal)$/;

/** `typed` does what `text` does, and keeps the replaced code in sight of the compiler. */
export function replacing(node: Syntax, operator: Operator, text: string, typed?: string): Change {
  const { start, end, source } = node;
  const spaced = (code: string): string => /^\w\w/.test(source[start - 1] + code) ? ` ${code}` : code;
  const change = `${node.text} → ${text || "∅"}`;
  return { operator, anchor: start, start, end, text: spaced(text), typed: typed && spaced(typed), change };
}

/** Whether control can go on without a statement that leaves: it is all but the last thing in an `if` with no `else`. */
export function isInLoneBranch(statement: Syntax): boolean {
  let branch = statement;
  while (/^(block|statement_list)$/.test(branch.parent!.type)) branch = branch.parent!;
  return branch.field === "consequence" && !branch.parent!.child("alternative");
}

/** As a list of numbers, which needs no escapes in any language. */
export function bytesOf(text: string): number[] {
  return [...new TextEncoder().encode(text)];
}
