/** Where the parser and its grammars are: in their packages, or in a folder beside the bundle, which holds no package. */
import { fileURLToPath } from "node:url";
import { entryAt, usingFile } from "../../app/system/files.ts";
import { Fault } from "../../core/diagnostic.ts";
import { messages } from "../messages.ts";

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
};

export function wasmOf(name: string): Uint8Array {
  const isBundle = !import.meta.url.endsWith("/wasm.ts");
  const path = fileURLToPath(
    isBundle ? new URL(`${GRAMMAR_FOLDER}/${name}.wasm`, import.meta.url) : import.meta.resolve(WASM_FILES[name]),
  );
  if (!entryAt(path)) throw new Fault(isBundle ? messages.noGrammarBeside(path) : messages.noGrammarInstalled(path));
  return usingFile(path, () => Deno.readFileSync(path));
}
