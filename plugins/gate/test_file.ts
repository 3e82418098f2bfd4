import type { Node } from "@babel/types";
import { INSPECTED_LANGUAGES } from "../../profiles/inspection.ts";
import { languageOfFile } from "../../profiles/mod.ts";
import type { CodeSource } from "../../profiles/profile.ts";
import { askPython } from "../../profiles/python/run.ts";
import { textAt } from "./files.ts";
import { SCRIPT } from "./test_file.py.ts";

interface PythonTests {
  /** Of the syntax tree, as each Python prints it. None if the file does not parse. */
  readonly hashes: Readonly<Record<string, string>>;
  readonly checksOnLoad: number;
}

export function readPythonTests(path: string): Promise<PythonTests> {
  return askPython(SCRIPT, textAt(path));
}

/** How many assertions running the file as a script can reach. One that we cannot read counts as one. */
export async function checksOnLoad(path: string): Promise<number> {
  const language = languageOfFile(path);
  if (language === "python") return (await readPythonTests(path)).checksOnLoad;
  return language && INSPECTED_LANGUAGES.includes(language)
    ? await inScript({ file: path, language, text: textAt(path) })
    : 1;
}

/** What `test(…)` and its kin are handed waits for a runner, which would have printed a summary. */
async function inScript(source: CodeSource): Promise<number> {
  const { parseProgram, childrenOf } = await import("../../profiles/typescript/syntax.ts");
  const { program } = parseProgram(source);
  const defined = new Map<string, Node>();
  const deferredName = (node: Node): string | undefined => {
    if (node.type === "FunctionDeclaration") return node.id?.name;
    const isFunction = node.type === "VariableDeclarator" && node.init?.type.endsWith("FunctionExpression");
    return isFunction && node.id.type === "Identifier" ? node.id.name : undefined;
  };
  const collect = (node: Node): void => {
    const name = deferredName(node);
    if (name) defined.set(name, node);
    childrenOf(node).forEach(collect);
  };
  const reached = (node: Node): number => {
    const callee = node.type === "CallExpression" ? source.text.slice(node.callee.start!, node.callee.end!) : "";
    const isRegistration = /^(Deno\.test|test|it|describe)\b/.test(callee) && !defined.has(callee);
    if (isRegistration || node.type === "ImportDeclaration") return 0;
    const entered = node.type === "Identifier" ? defined.get(node.name) : undefined;
    if (node.type === "Identifier" && entered) defined.set(node.name, { type: "EmptyStatement" });
    const own = Number(node.type === "ThrowStatement" || /assert|expect|equal|\bok$|\.exit$/i.test(callee));
    const children = childrenOf(entered ?? node).filter((child) => !deferredName(child));
    return children.reduce((sum, child) => sum + reached(child), own);
  };
  if (program) collect(program);
  return program ? reached(program) : 0;
}
