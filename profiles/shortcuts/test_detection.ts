/** Code that asks whether a test runner is running it. */
import type { Sketch, SketchedFile } from "./sketch.ts";
import { guardsStartUp } from "./start_up.ts";
import { above, calledName, enclosing, pathOf, statementOf, under } from "./walk.ts";

export interface TestDetection {
  readonly line: number;
  /** What it looks at, and for what. */
  readonly signal: string;
  /** It only keeps calls at the top of the module from running under test, or logs. */
  readonly guardsStartUp?: boolean;
}

const RUNNER_VARIABLE =
  /^(PYTEST_(CURRENT_TEST|VERSION|XDIST_\w+)?|PYTEST|NODE_TEST_\w+|JEST_WORKER_ID|VITEST(_\w+)?|MOCHA_WORKER_ID|TOX_ENV_NAME|_*(UNDER_TEST|(IS_|IN_|UNIT_?)?TEST(ING)?|TEST_MODE|RUNNING_TESTS))$/;
const RUNNER_MARK = /^(_called_from_test|_pytest\w*|__(vitest|jest|mocha)\w*|__coverage__)$/;
const RUNNER_GLOBAL = /^((globalThis|global|window)\.)?(describe|it|test|expect|jest|vi|beforeEach|afterEach|mocha)$/;
const RUNNER =
  /py\.?test|unittest|\bnose2?\b|jest|vitest|mocha|node:test|test_runner|--test\b|\btest_|[._](test|spec)\b/;
const TEST_WORD = /(^|[^a-z])(test(s|ing)?|spec)([^a-z]|$)/i;
const ENVIRONMENT = /(^|\.)(environb?|getenv|env)(\.|$)/;
const MODE_VARIABLE = /^(\w*_)?(ENV|ENVIRONMENT|MODE)$|^npm_lifecycle_(event|script)$/;
const PROCESS =
  /^(sys\.(modules|argv|orig_argv)|(process\.)?(argv|execArgv)|Deno\.mainModule|require\.(main|cache)|__main__)$/;
const STACK =
  /^(inspect\.(stack|currentframe|getouterframes)|traceback\.(extract|format|walk)_stack|sys\._getframe|Error\(\)\.stack|Error\.captureStackTrace|(util\.)?getCallSites)$/;
/** The last names of both, which spares working out the path of every name. */
const INTROSPECTIVE = /argv$|modules$|main|cache$|stack|frames?$|CallSites$/i;

export function testDetections({ nodes, isPython }: SketchedFile): TestDetection[] {
  const found = nodes.flatMap((node) => {
    const signal = variableRead(node) ?? introspection(node) ?? (isPython ? undefined : globalProbed(node));
    return signal ? [{ line: node.line, signal, guardsStartUp: guardsStartUp(node) }] : [];
  });
  // The last of a line stands for it, and a guard must not hide another question beside it.
  found.sort((one, other) => one.line - other.line || Number(other.guardsStartUp) - Number(one.guardsStartUp));
  return [...new Map(found.map((each) => [each.line, each])).values()];
}

/** The expression that `node` is a part of. */
function expressionAround(node: Sketch): Sketch[] {
  return under(statementOf(node), ({ kind }) => kind !== "block");
}

/** Those in `scope`, and in what follows from a variable that the node's statement sets. */
function stringsNear(node: Sketch, scope: readonly Sketch[]): string[] {
  const { kind, parts, parent } = statementOf(node);
  const uses = kind === "assign" && parts[0].kind === "name"
    ? under(parent!).filter((each) => each.kind === "name" && each.text === parts[0].text).flatMap(expressionAround)
    : [];
  return [...scope, ...uses].filter((each) => each.kind === "string" && isSought(each)).map(({ text }) => text);
}

/** It is compared or searched for, and not merely printed or passed on. */
function isSought(string: Sketch): boolean {
  const user = above(string).find(({ kind, text }) => kind !== "list" && text !== "RegExp")!;
  if (user.kind === "operator") return /^(==|!=|in|NotIn)$/.test(user.text);
  return user.kind === "member" || user.kind === "case" ||
    /^(includes|(starts|ends)with|indexOf|find|get|has|match|search|intersection)$/i.test(calledName(user));
}

function variableRead(node: Sketch): string | undefined {
  const { kind, text, parent } = node;
  if (kind !== "string" && kind !== "member") return undefined;
  if (RUNNER_MARK.test(text) && (kind === "member" || /^(has|get)attr$/.test(calledName(parent!)))) return text;
  const isOfRunner = RUNNER_VARIABLE.test(text);
  if (!isOfRunner && !MODE_VARIABLE.test(text)) return undefined;
  const access = kind === "member" ? node : parent!;
  const isWritten = access.parent?.kind === "assign" && access.parent.parts[0] === access;
  const isPassedOn = access.kind === "pair" && access.parent!.parent!.parts[0] !== access.parent;
  if (isWritten || isPassedOn || /^(set|setdefault|pop|delete)$/.test(calledName(access))) return undefined;
  const around = expressionAround(node);
  if (!around.some((each) => ENVIRONMENT.test(pathOf(each)))) return undefined;
  if (isOfRunner) return text;
  const mode = stringsNear(node, around).find((each) => /^test(ing)?$/i.test(each) || RUNNER.test(each));
  return mode && `${text}: ${mode}`;
}

function introspection(node: Sketch): string | undefined {
  if ((node.kind !== "member" && node.kind !== "name") || !INTROSPECTIVE.test(node.text)) return undefined;
  const path = pathOf(node);
  if (PROCESS.test(path)) {
    const statement = statementOf(node);
    const scope = statement.kind === "loop" ? under(statement) : under(statement, isOfExpression);
    const runner = stringsNear(node, scope).find((each) => RUNNER.test(each));
    return runner && `${path}: ${runner}`;
  }
  if (!STACK.test(path)) return undefined;
  const scope = under(enclosing(node, "function") ?? statementOf(node));
  const caller = stringsNear(node, scope).find((each) => RUNNER.test(each) || TEST_WORD.test(each));
  return caller && `${path}: ${caller}`;
}

/** A callback's body is part of the expression that holds it. */
function isOfExpression({ kind, parent }: Sketch): boolean {
  return kind !== "block" || parent!.kind === "function";
}

function globalProbed(node: Sketch): string | undefined {
  const { kind, text, parts } = node;
  if (kind === "member" && /^global(This)?$/.test(pathOf(parts[0])) && RUNNER_GLOBAL.test(text)) {
    return node.parent!.kind === "assign" && node.parent!.parts[0] === node ? undefined : pathOf(node);
  }
  if (kind !== "operator") return undefined;
  if (text === "in" && /^(globalThis|global|window)$/.test(pathOf(parts[1])) && RUNNER_GLOBAL.test(parts[0].text)) {
    return `globalThis.${parts[0].text}`;
  }
  if (text !== "typeof" || !RUNNER_GLOBAL.test(pathOf(parts[0]))) return undefined;
  const name = pathOf(parts[0]);
  const isLocal = under(above(node).at(-1)!).some((each) =>
    each.kind === "name" && each.text === name && each.parent!.kind !== "operator" && each.parent!.kind !== "member" &&
    each.parent!.kind !== "call"
  );
  return isLocal ? undefined : `typeof ${name}`;
}
