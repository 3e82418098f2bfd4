import type { Node, Program } from "@babel/types";
import type { Named, Observed } from "../inspected.ts";
import type { CodeSource } from "../profile.ts";
import { isGlobalType } from "./inspection_globals.ts";
import { importsOf } from "./inspection_imports.ts";
import { functionsAndMarks } from "./inspection_marks.ts";
import { calleeOf, namesDeclared, nodesUnder } from "./inspection_nodes.ts";
import { isFunction, lineOf, parseProgram } from "./syntax.ts";

// `console.assert` only prints, and `expect(x)` checks nothing until a matcher follows.
const ASSERTING =
  /^(?!console\.)(\w+\.)*assert\w*(\.\w+)*$|^expect(\.soft)?\(\)\.|\.should\.|^t\.(is|not|true|false|deepEqual|throws\w*|ok|equal|same)$/;
const MOCKING =
  /^(vi|jest|sinon)\.(mock|doMock|unstable_mockModule|spyOn|stub|replace)$|^(t\.)?mock\.(module|method)$|^stub$/;
const LOGIC = /^(If|For|ForIn|ForOf|While|DoWhile|Switch|Try|Expression)Statement$/;

export function inspectScript(source: CodeSource): Observed {
  const { program, error } = parseProgram(source);
  if (error) return { error };
  const nodes = nodesUnder(program);
  const calls = nodes.map((node) => ({ name: calleeOf(node), line: lineOf(node) })).filter(({ name }) => name);
  const asserters = namesImported(program, /^(node:)?assert(\/strict)?$|std[^/]*\/(testing\/)?assert/);
  const isAssertion = ({ name }: Named): boolean => ASSERTING.test(name) || asserters.has(name.split(".")[0]);
  return {
    ...functionsAndMarks(program, nodes),
    imports: importsOf(nodes, source.text),
    // A reference directive may declare any name.
    undefinedAnnotations: /^\/\/\/\s*<reference /m.test(source.text) ? [] : undefinedTypes(nodes),
    isPureData: !nodes.some(isLogic),
    assertions: calls.filter(isAssertion),
    mocks: calls.filter(({ name }) => MOCKING.test(name)),
    calls,
  };
}

/** A dotted type is left alone, since `NodeJS.Timeout` and `JSX.Element` come from ambient namespaces. */
function undefinedTypes(nodes: readonly Node[]): Named[] {
  const declared = new Set(nodes.flatMap(namesDeclared));
  return nodes.flatMap((node) => {
    if (node.type !== "TSTypeReference" || node.typeName.type !== "Identifier") return [];
    const { name } = node.typeName;
    return declared.has(name) || isGlobalType(name) ? [] : [{ name, line: lineOf(node) }];
  });
}

function isLogic(node: Node): boolean {
  const isExport = node.type === "ExpressionStatement" && node.expression.type === "AssignmentExpression";
  return isFunction(node) || (LOGIC.test(node.type) && !isExport);
}

function namesImported(program: Program, from: RegExp): Set<string> {
  return new Set(
    program.body.flatMap((node) =>
      node.type === "ImportDeclaration" && from.test(node.source.value)
        ? node.specifiers.map(({ local }) => local.name).filter((name) => name !== "AssertionError")
        : []
    ),
  );
}
