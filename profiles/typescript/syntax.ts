/** TypeScript and JavaScript as a syntax tree, for every sensor that reads them. */
import { parse, type ParserPlugin } from "@babel/parser";
import type { Comment, Function as FunctionNode, Node, Program } from "@babel/types";
import type { CodeSource, SensedFile } from "../profile.ts";

export type Parsed =
  | { readonly program: Program; readonly comments: readonly Comment[]; readonly error?: undefined }
  | { readonly program?: undefined; readonly error: NonNullable<SensedFile["error"]> };

const DECORATORS: readonly ParserPlugin[] = ["decorators-legacy", "decorators"];

/** Several sensors of one check read the same files. Held weakly, so that a server keeps no tree. */
const recent = new Map<string, WeakRef<Parsed>>();
const MOST_RECENT = 200;

/** A fragment may hold what is only valid where it came from, such as `break` or `super`. The tree is shared. */
export function parseProgram(source: CodeSource, isFragment = false): Parsed {
  if (isFragment) return parseAnew(source, true);
  if (recent.size >= MOST_RECENT) recent.clear();
  const key = `${source.language} ${source.file}\n${source.text}`;
  const parsed = recent.get(key)?.deref() ?? parseAnew(source, false);
  recent.set(key, new WeakRef(parsed));
  return parsed;
}

function parseAnew({ file, language, text }: CodeSource, isFragment: boolean): Parsed {
  const typescript: ParserPlugin = ["typescript", { dts: /\.d\.(\w+\.)?[cm]?ts$/.test(file) }];
  const dialects: ParserPlugin[][] = language === "typescript"
    ? [[typescript]]
    : language === "tsx"
    ? [[typescript, "jsx"]]
    : [["jsx"], ["jsx", "flow"]];
  let furthest = { message: "", line: 1, at: -1 };
  for (const plugins of dialects.flatMap((dialect) => DECORATORS.map((decorators) => [...dialect, decorators]))) {
    try {
      const { program, comments } = parse(text, {
        sourceType: "unambiguous",
        plugins: [...plugins, "decoratorAutoAccessors", "deferredImportEvaluation", "sourcePhaseImports"],
        attachComment: false,
        allowReturnOutsideFunction: language === "javascript",
        allowUndeclaredExports: true,
        errorRecovery: isFragment,
      });
      return { program, comments: comments ?? [] };
    } catch (error) {
      const { message, loc } = error as Error & { loc?: { line: number; index: number } };
      const at = loc?.index ?? 0;
      if (at > furthest.at) furthest = { message: message.replace(/ \(\d+:\d+\)$/, ""), line: loc?.line ?? 1, at };
    }
  }
  return { error: { message: furthest.message, line: furthest.line } };
}

const FUNCTIONS =
  /^(FunctionDeclaration|FunctionExpression|ArrowFunctionExpression|ObjectMethod|ClassMethod|ClassPrivateMethod)$/;

export function isFunction(node: Node): node is FunctionNode {
  return FUNCTIONS.test(node.type);
}

export function lineOf(node: Node): number {
  return node.loc?.start.line ?? 1;
}

export function literalOf(node: Node | null | undefined): string | undefined {
  if (node?.type === "StringLiteral") return node.value;
  return node?.type === "TemplateLiteral" && node.expressions.length === 0 ? node.quasis[0].value.raw : undefined;
}

/** The nodes directly under `node`. */
export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (const key in node) {
    const value: unknown = node[key as keyof Node];
    if (typeof value !== "object" || value === null || key === "loc" || key === "extra") continue;
    if (!Array.isArray(value)) {
      if ("type" in value) children.push(value as Node);
    } else for (const item of value) if (item?.type) children.push(item);
  }
  return children;
}
