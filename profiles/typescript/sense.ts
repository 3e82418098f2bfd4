import type { Function as FunctionNode, Node } from "@babel/types";
import type { CodeSource, SensedFile, SensedFunction, SensedImport } from "../profile.ts";
import { ANONYMOUS, lineCount, oneLine } from "../text.ts";
import { childrenOf, isFunction, literalOf, parseProgram } from "./syntax.ts";

const LOOPS = ["ForStatement", "ForInStatement", "ForOfStatement", "WhileStatement", "DoWhileStatement"];
const BRANCHES = new Set(["IfStatement", ...LOOPS, "CatchClause", "ConditionalExpression", "SwitchCase"]);
const BLOCKS = new Set(["IfStatement", ...LOOPS, "TryStatement"]);
const MAIN_GUARD = /^#!|\bif \(\s*(import\.meta\.main\b|require\.main ===? module\b)/;

/** A node on its way out of the walk, with the most branches and blocks found under it. */
interface Visit {
  readonly node: Node;
  readonly parent?: Visit;
  branches: number;
  depth: number;
}

export function sense(source: CodeSource): SensedFile {
  const { file, language, text } = source, { program, error } = parseProgram(source);
  const functions: SensedFunction[] = [], imports: SensedImport[] = [];
  // A list in place of recursion, since generated code can be deeper than the stack.
  const visits: Visit[] = program ? [{ node: program, branches: 0, depth: 0 }] : [];
  for (const parent of visits) {
    for (const node of childrenOf(parent.node)) visits.push({ node, parent, branches: 0, depth: 0 });
  }
  for (const visit of visits.reverse()) {
    const { node, parent } = visit, specifier = importedBy(node);
    if (specifier !== undefined) imports.push({ specifier, names: [], line: node.loc!.start.line });
    if (isFunction(node)) functions.push(functionAt(visit, text));
    if (node.type === "StaticBlock") functions.push(staticBlockAt(visit));
    if (!parent) continue;
    const isBranch = BRANCHES.has(node.type) || (node.type === "LogicalExpression" && node.operator !== "??");
    parent.branches += visit.branches + Number(isBranch);
    parent.depth = Math.max(parent.depth, visit.depth + Number(BLOCKS.has(node.type)));
  }
  const byLine = (a: { line: number }, b: { line: number }): number => a.line - b.line;
  return {
    file,
    language,
    lines: lineCount(text),
    error,
    functions: functions.reverse().sort(byLine),
    imports: imports.reverse().sort(byLine),
    isScript: MAIN_GUARD.test(text),
    isEmpty: program?.body.length === 0,
  };
}

function functionAt({ node: found, parent, branches, depth }: Visit, text: string): SensedFunction {
  const node = found as FunctionNode, textOf = ({ start, end }: Node): string => text.slice(start!, end!);
  const parameters = node.params.map((parameter) => parameterName(parameter, text));
  // A decorated method starts after its decorators, as in Python.
  const first = "key" in node && node.decorators?.length ? node.key : node, line = first.loc!.start.line;
  const header = text.slice(first.start!, node.body.extra?.parenStart as number | undefined ?? node.body.start!);
  return {
    name: nameOf(node, parent!, textOf),
    line,
    parameters,
    signature: oneLine(header),
    cyclomatic: 1 + branches,
    nesting_depth: depth,
    parameter_count: parameters.length,
    function_length: node.loc!.end.line - line + 1,
  };
}

function staticBlockAt({ node, branches, depth }: Visit): SensedFunction {
  const { start, end } = node.loc!;
  return {
    name: "<static>",
    line: start.line,
    parameters: [],
    signature: "static",
    cyclomatic: 1 + branches,
    nesting_depth: depth,
    parameter_count: 0,
    function_length: end.line - start.line + 1,
    edition: 2,
  };
}

function nameOf(node: FunctionNode, parent: Visit, textOf: (node: Node) => string): string {
  if ("id" in node && node.id) return node.id.name;
  const holder = "key" in node ? node : parent.node;
  if ("key" in holder) return "computed" in holder && holder.computed ? `[${textOf(holder.key)}]` : textOf(holder.key);
  if (/^TS(As|Satisfies)Expression$/.test(holder.type)) return nameOf(node, parent.parent!, textOf);
  const bound = holder.type === "VariableDeclarator"
    ? holder.id
    : holder.type === "AssignmentExpression"
    ? holder.left
    : undefined;
  const named = bound?.type === "MemberExpression" && !bound.computed ? bound.property : bound;
  return named?.type === "Identifier" ? named.name : ANONYMOUS;
}

function parameterName(parameter: Node, text: string): string {
  if (parameter.type === "Identifier") return parameter.name;
  if (parameter.type === "AssignmentPattern") return parameterName(parameter.left, text);
  if (parameter.type === "TSParameterProperty") return parameterName(parameter.parameter, text);
  if (parameter.type === "RestElement") return `...${parameterName(parameter.argument, text)}`;
  const annotation = "typeAnnotation" in parameter ? parameter.typeAnnotation : undefined;
  return oneLine(text.slice(parameter.start!, annotation?.start ?? parameter.end!));
}

/** Also `require`, and the `new URL("./x.ts", import.meta.url)` that starts a worker. */
function importedBy(node: Node): string | undefined {
  if ("source" in node) return literalOf(node.source);
  if (node.type === "TSExternalModuleReference") return literalOf(node.expression);
  if (node.type !== "CallExpression" && node.type !== "NewExpression") return undefined;
  const { callee, arguments: [first, second] } = node, name = callee.type === "Identifier" ? callee.name : "";
  const isBeside = name === "URL" && second?.type === "MemberExpression" && second.object.type === "MetaProperty";
  if (isBeside) return literalOf(first)?.match(/.*\.[cm]?[jt]sx?$/)?.[0].replace(/^(?!\.)/, "./");
  return name === "require" || callee.type === "Import" ? literalOf(first) : undefined;
}
