import type { Parser, Tree } from "web-tree-sitter";
import { parserFor } from "../../app/system/grammars.ts";
import type { CodeLanguage, CodeSource } from "../profile.ts";

const parsers = new Map<CodeLanguage, Parser>();

export async function loadGrammars(sources: readonly Pick<CodeSource, "language">[]): Promise<void> {
  for (const { language } of sources) parsers.set(language, await parserFor(language));
}

/** Its grammar must be loaded, and the caller deletes the tree. */
export function parse(language: CodeLanguage, text: string): Tree {
  // Several grammars end a statement at a line break, and at nothing else.
  return parsers.get(language)!.parse(`${text}\n`)!;
}
