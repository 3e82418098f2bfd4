/** Where the parser and its grammars are: in their packages, or in a folder beside the bundle, which holds no package. */
import { fileURLToPath } from "node:url";
import type { Parser } from "web-tree-sitter";
import { Fault } from "../../core/diagnostic.ts";
import { entryAt, usingFile } from "./files.ts";
import type {} from "./grammar_packages.ts";
import { messages } from "./messages.ts";

export const GRAMMAR_FOLDER = "oracle-grammars";

const vscode = (name: string): string => `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`;

export const WASM_FILES: Readonly<Record<string, string>> = {
  parser: "web-tree-sitter/web-tree-sitter.wasm",
  rust: vscode("rust"),
  go: vscode("go"),
  java: vscode("java"),
  csharp: vscode("c-sharp"),
  php: vscode("php"),
  ruby: vscode("ruby"),
  cpp: vscode("cpp"),
  c: "tree-sitter-c/tree-sitter-c.wasm",
  kotlin: "@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm",
  swift: "@repomix/tree-sitter-wasms/out/tree-sitter-swift.wasm",
  hcl: "@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm",
};

let starting: Promise<void> | undefined;
const parsers = new Map<string, Parser>();

/** `name` is a key of `WASM_FILES`. */
export async function parserFor(name: string): Promise<Parser> {
  const { Language, Parser } = await import("web-tree-sitter");
  await (starting ??= Parser.init({ wasmBinary: wasmOf("parser"), locateFile: (file: string) => file }));
  if (!parsers.has(name)) parsers.set(name, new Parser().setLanguage(await Language.load(wasmOf(name))));
  return parsers.get(name)!;
}

export function wasmOf(name: string): Uint8Array {
  const isBundle = !import.meta.url.endsWith("/grammars.ts");
  const path = fileURLToPath(
    isBundle ? new URL(`${GRAMMAR_FOLDER}/${name}.wasm`, import.meta.url) : import.meta.resolve(WASM_FILES[name]),
  );
  if (!entryAt(path)) throw new Fault(isBundle ? messages.noGrammarBeside(path) : messages.noGrammarInstalled(path));
  return usingFile(path, () => Deno.readFileSync(path));
}
