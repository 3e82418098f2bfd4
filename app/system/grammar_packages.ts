/** Never run. `deno install -g` keeps only the packages that some module names, and the grammars are read as files. */
import "@repomix/tree-sitter-wasms/package.json" with { type: "json" };
import "@tree-sitter-grammars/tree-sitter-hcl/package.json" with { type: "json" };
import "@tree-sitter-grammars/tree-sitter-kotlin/package.json" with { type: "json" };
import "@vscode/tree-sitter-wasm/package.json" with { type: "json" };
import "tree-sitter-c/package.json" with { type: "json" };
