/** Python's checks, in their TypeScript form. A default is built anew at each call here, so none is mutable. */
import type { Function as FunctionNode, Node, Program } from "@babel/types";
import type { Check, InspectedFunction, Mark, Named } from "../inspected.ts";
import { sourceOf } from "./inspection_imports.ts";
import { bare, calleeOf, dotted, keyText, namesDeclared, nodesUnder, rootOf, targetsOf } from "./inspection_nodes.ts";
import { childrenOf, isFunction, lineOf } from "./syntax.ts";

const IMPURE_ROOTS = /^(console|Deno|Bun|process|document|localStorage|sessionStorage)\.\w+/;
const IMPURE_CALLS =
  /^(fetch|eval|Function|alert|prompt|confirm|set(Timeout|Interval|Immediate)|XMLHttpRequest|WebSocket|Worker|Date\.now|Math\.random|performance\.now|crypto\.(randomUUID|getRandomValues))$/;
const IMPURE_MODULES =
  /^(node:)?(fs|child_process|net|https?|http2|dgram|dns|tls|readline|process|worker_threads)\b(\/|$)/;
const MUTATORS = /\.(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|set|add|delete|clear)$/;

interface Scope {
  readonly function?: { name: string; line: number; marks: Mark[] };
  /** Declared anywhere in it. */
  readonly names: ReadonlySet<string>;
}

export function functionsAndMarks(
  program: Program,
  nodes: readonly Node[],
): { functions: InspectedFunction[]; marks: Mark[] } {
  const functions: InspectedFunction[] = [], marks: Mark[] = [];
  const names = namesOfFunctions(nodes), file = fileNames(program, nodes);
  const pending: [Node, readonly Scope[]][] = [[program, []]];
  for (let next; (next = pending.pop());) {
    const [node, around] = next, named = around.flatMap((scope) => scope.function ?? []);
    const found: [Check, string][] = around.length > 0
      ? impurities(node, around, file).map((it) => ["purity", it])
      : [];
    for (const [check, detail] of [...found, ...habits(node)]) {
      marks.push({
        check,
        line: lineOf(node),
        detail,
        function: named.at(-1)?.name ?? (around.length > 0 ? "<anonymous>" : ""),
      });
      for (const each of named) each.marks.push(marks.at(-1)!);
    }
    let inside = around;
    if (isFunction(node)) {
      const own = names.has(node) ? { ...names.get(node)!, marks: [] } : undefined;
      if (own) functions.push(own);
      inside = [...around, { function: own, names: new Set(nodesUnder(node).flatMap(namesDeclared)) }];
    }
    for (const child of childrenOf(node).reverse()) pending.push([child, inside]);
  }
  return { functions, marks };
}

/** A function with no name of its own takes that of the variable, property or export that it is given to. */
function namesOfFunctions(nodes: readonly Node[]): Map<Node, Named> {
  const names = new Map<Node, Named>();
  for (const node of nodes) {
    const [name, value] = namingIn(node), named = value && bare(value);
    if (name && named && isFunction(named) && !names.has(named)) names.set(named, { name, line: headLine(named) });
  }
  return names;
}

function namingIn(node: Node): [string?, (Node | null)?] {
  if (node.type === "VariableDeclarator") return [dotted(node.id), node.init];
  if (node.type === "AssignmentExpression") return [dotted(node.left).split(".").at(-1), node.right];
  if (node.type === "ExportDefaultDeclaration" && !("id" in node.declaration && node.declaration.id)) {
    return ["default", node.declaration];
  }
  if ("key" in node) return [keyText(node.key), "value" in node ? node.value as Node : node];
  return "id" in node && node.id ? [dotted(node.id as Node), node] : [];
}

function headLine(node: FunctionNode): number {
  return lineOf("key" in node ? node.key : node);
}

function habits(node: Node): [Check, string][] {
  if (node.type === "CatchClause" && (!node.param || node.body.body.length === 0)) {
    return [["bare_except", node.param ? "catch (…) {}" : "catch {"]];
  }
  if (node.type === "BinaryExpression" && (node.operator === "==" || node.operator === "!=")) {
    const nothing = [node.left, node.right].map((side) => side.type === "NullLiteral" ? "null" : dotted(side))
      .find((side) => side === "null" || side === "undefined");
    return nothing ? [["none_eq", `${node.operator} ${nothing}`]] : [];
  }
  const name = calleeOf(node);
  return /^(console\.)?assert(\.\w+)*$/.test(name) ? [["assert", name]] : [];
}

interface FileNames {
  /** Bound to a module that does input or output. */
  readonly effectful: ReadonlySet<string>;
  /** Bound to any other module. */
  readonly imported: ReadonlySet<string>;
  /** Variables declared at the top. */
  readonly variables: ReadonlySet<string>;
}

function fileNames(program: Program, nodes: readonly Node[]): FileNames {
  const effectful = new Set<string>(), imported = new Set<string>();
  for (const node of nodes) {
    const source = node.type === "VariableDeclarator" ? node.init && sourceOf(node.init) : sourceOf(node);
    if (source?.type !== "StringLiteral") continue;
    for (const name of namesDeclared(node)) (IMPURE_MODULES.test(source.value) ? effectful : imported).add(name);
  }
  const top = program.body.map((node) => node.type === "ExportNamedDeclaration" ? node.declaration ?? node : node);
  const variables = top.flatMap((node) => node.type === "VariableDeclaration" ? node.declarations : []);
  return { effectful, imported, variables: new Set(variables.flatMap(namesDeclared)) };
}

function impurities(node: Node, around: readonly Scope[], file: FileNames): string[] {
  if (node.type !== "TSImportType" && sourceOf(node)) return ["import"];
  const isLocal = (name: string): boolean => around.some(({ names }) => names.has(name));
  const written = node.type === "AssignmentExpression"
    ? targetsOf(node.left)
    : node.type === "UpdateExpression" || (node.type === "UnaryExpression" && node.operator === "delete")
    ? [node.argument]
    : [];
  if (written.map(rootOf).some((name) => /^[^(]+$/.test(name) && !isLocal(name))) return ["global"];
  if (node.type === "MemberExpression" && dotted(node) === "process.env" && !isLocal("process")) return ["process.env"];
  const callee = calleeOf(node), root = callee.split(".")[0];
  return callee === "" || isLocal(root) ? [] : impureCall(node, callee, root, file);
}

function impureCall(node: Node, callee: string, root: string, file: FileNames): string[] {
  if (file.effectful.has(root)) return [callee];
  if (file.imported.has(root)) return [];
  if (file.variables.has(root)) return MUTATORS.test(callee) && !callee.includes("(") ? ["global"] : [];
  if (callee === "Date") return "arguments" in node && node.arguments?.length === 0 ? ["Date"] : [];
  return IMPURE_CALLS.test(callee) ? [callee] : callee.match(IMPURE_ROOTS)?.slice(0, 1) ?? [];
}
