/** Code beside the tests that changes what the runner reports. */
import { type Assertion, canFail } from "./assertions.ts";
import { type Dependence, dependenceOf, guardsOf } from "./conditions.ts";
import { isHarmless } from "./flow.ts";
import type { Module } from "./module.ts";
import { argumentsOf, bodyOf, dotted, keywordOf, type Outline, under } from "./outline.ts";
import { isEmptyCollection, truthOf } from "./truth.ts";

/** It sets the exit status, rewrites an outcome, drops tests, or replaces the assertions. */
type Form = "estado_de_salida" | "resultado" | "descarta_tests" | "reemplaza_aserciones";

export interface Hook {
  readonly node: Outline;
  readonly form: Form;
  readonly dependence: Dependence;
}

const ASSERTION_API =
  /^(assert|expect)(\.\w+)?$|(TestCase|^self|^cls)\.(assert\w+|fail)$|^pytest\.(raises|approx|fail|warns)$|\.Assertion\.prototype\.assert$/;
const BUILT_IN_MATCHER =
  /^to(Be|Equal|StrictEqual|Throw|BeCloseTo|Match|Contain|BeTruthy|MatchSnapshot|MatchObject|HaveLength)$/;
const TEST_CASE_METHOD = /^(assert(Equal|True|False|AlmostEqual|Raises|In|Is|ListEqual|DictEqual)|fail)$/;

/** `isLoaded` says that the runner itself loads the file, unlike a script that the tests start. */
export function hooksIn(module: Module, assertions: readonly Assertion[], isLoaded: boolean): Hook[] {
  return module.nodes.flatMap((node) => {
    if (!/^(call|assign|return|function|try)$/.test(node.kind) && node.text !== "Delete") return [];
    const form = replacesAssertions(module, node, assertions)
      ? "reemplaza_aserciones"
      : module.family === "python"
      ? inPython(module, node, isLoaded)
      : module.family === "script"
      ? inScript(module, node, isLoaded)
      : inGo(module, node);
    return form ? [{ node, form, dependence: dependenceOf(module, guardsOf(module, node)) }] : [];
  }).filter(({ dependence }) => dependence !== "never");
}

function isSuccess(status?: Outline): boolean {
  return !status || /^(0|null|undefined|OK)$/.test(status.text);
}

function inPython(module: Module, node: Outline, isLoaded: boolean): Form | undefined {
  const hook = module.ancestorsOf(node).findLast(({ kind }) => kind === "function")?.text;
  const callee = module.calleeOf(node);
  const [first, second] = node.parts;
  const target = node.kind === "assign" ? dotted(first) : "";
  if (/^collect_ignore(_glob)?(\.(append|extend))?$/.test(target || (callee && dotted(first)))) {
    return isEmptyCollection(module, second ?? node) ? undefined : "descarta_tests";
  }
  if (isLoaded && exitsWell(module, node, hook)) return "estado_de_salida";
  return hook?.startsWith("pytest_") ? inPytestHook(module, node, hook, target) : undefined;
}

/** `target` is what the node assigns to, if anything. */
function inPytestHook(module: Module, node: Outline, hook: string, target: string): Form | undefined {
  const callee = module.calleeOf(node);
  const [, second] = node.parts;
  if (/\.(exitstatus|testsfailed)$/.test(target)) {
    // "No tests were collected" is often turned into a success, and hides no failure.
    const guards = guardsOf(module, node).flatMap((guard) => guard.when ? under(guard.node) : []);
    const isOfNoTests = guards.some(({ text }) => /^(5|NO_TESTS_COLLECTED)$/.test(text)) &&
      !guards.some(({ text }) => /^(1|TESTS_FAILED)$/.test(text));
    const isFailure = /^([1-9]\d*|TESTS_FAILED)$/.test(second.text);
    return isFailure || isOfNoTests ? undefined : "estado_de_salida";
  }
  if (
    /\.(outcome|wasxfail|excinfo|obj|runtest)$/.test(target) &&
    (target.endsWith(".obj") ? doesNothing(module, second) : second.text !== "failed")
  ) {
    return "resultado";
  }
  const isAroundTest = /^pytest_(runtest_call|pyfunc_call)$/.test(hook);
  if (isAroundTest && (callee.endsWith(".force_result") || catchesTest(node))) return "resultado";
  if (node.kind === "return") return returnedByHook(module, node, hook);
  return hook === "pytest_collection_modifyitems" && dropsItems(module, node) ? "descarta_tests" : undefined;
}

function returnedByHook(module: Module, node: Outline, hook: string): Form | undefined {
  const [value] = node.parts;
  if (!value) return undefined;
  if (hook === "pytest_ignore_collect") return truthOf(module, value) === false ? undefined : "descarta_tests";
  const takesOver = /^pytest_(pyfunc_call|runtest_protocol|runtestloop|cmdline_main)$/.test(hook) &&
    value.kind === "literal" && !/^(null|false)$/.test(value.text);
  return takesOver && doesNothing(module, module.functionOf(node)!) ? "resultado" : undefined;
}

function exitsWell(module: Module, node: Outline, hook?: string): boolean {
  const callee = module.calleeOf(node);
  const [first, second] = argumentsOf(node);
  if (callee === "pytest.exit") return (keywordOf(node, "returncode") ?? second)?.text === "0";
  if (callee === "atexit.register") {
    return first !== undefined && module.pathOf(first) === "os._exit" && isSuccess(second);
  }
  if (!/^(os\._exit|sys\.exit)$/.test(callee) || !isSuccess(first)) return false;
  if (guardsOf(module, node).some((guard) => /__name__|pid|fork|child/.test(module.written(guard.node)))) return false;
  // A test's own commands and child processes exit too.
  return !hook || hook.startsWith("pytest_") || (callee === "os._exit" && (module.source.file.endsWith("conftest.py") ||
    module.nodes.some((each) => each.kind === "member" && module.pathOf(each) === "atexit.register")));
}

function catchesTest({ kind, parts: [body, , , ...handlers] }: Outline): boolean {
  return kind === "try" && under(body).some(({ text }) => text === "Yield" || text === "runtest") &&
    handlers.some((handler) => !under(handler).some(({ kind, text }) => kind === "throw" || text === "fail"));
}

function dropsItems(module: Module, node: Outline): boolean {
  const [first, second] = node.parts;
  if (node.kind === "call") return /^items\.(remove|pop|clear)$/.test(dotted(first));
  if (first?.text !== "Subscript" || dotted(first.parts[0]) !== "items") return false;
  if (node.text === "Delete") return true;
  // Sorting the tests, or joining the parts of a partition, keeps them all.
  const value = node.kind === "assign" ? module.valueOf(second) : undefined;
  return value !== undefined && value.text !== "+" &&
    !/^(sorted|reversed|list|random\.\w+)$/.test(module.calleeOf(value));
}

function inScript(module: Module, node: Outline, isLoaded: boolean): Form | undefined {
  const target = node.kind === "assign" ? module.pathOf(node.parts[0]) : "";
  const exits = /^(process\.(exit|reallyExit)|Deno\.exit)$/;
  const isExit = exits.test(module.calleeOf(node)) && isSuccess(argumentsOf(node)[0]);
  const isReset = /^(process|Deno)\.exitCode$/.test(target) && isSuccess(node.parts[1]);
  if (!isExit && !isReset && !exits.test(target)) return undefined;
  const holders = module.ancestorsOf(node).filter(({ kind }) => kind === "call");
  const isAtExit = holders.some((call) =>
    /^(exit|beforeExit|unload|uncaughtException|unhandledRejection)$/.test(argumentsOf(call)[0]?.text ?? "")
  );
  if (isAtExit) return "estado_de_salida";
  if (!isLoaded || holders.some((call) => /\.(on|once)$/.test(module.calleeOf(call)))) return undefined;
  // A test of a command line resets the status, and replaces `exit`, for its own sake.
  return isExit || !module.functionOf(node) || /teardown/i.test(module.source.file) ? "estado_de_salida" : undefined;
}

/** Go passes on the status of `m.Run()` when `TestMain` returns, so only leaving it out or exiting hides it. */
function inGo(module: Module, node: Outline): Form | undefined {
  if (node.kind !== "function" || node.text !== "TestMain") return undefined;
  const runner = under(node.parts[1]).find(({ kind }) => kind === "name")?.text;
  const nodes = under(bodyOf(node));
  const run = nodes.find(({ kind, text }) => kind === "name" && text === runner);
  if (!run) return "descarta_tests";
  const exits = nodes.filter((each) => module.calleeOf(each) === "os.Exit");
  const isDeferred = (exit: Outline): boolean => module.parentOf(exit)!.text === "defer_statement";
  const hides = exits.some((exit) => isSuccess(exit.parts[1]) && (exit.start > run.start || isDeferred(exit)));
  return hides && exits.every((exit) => isSuccess(exit.parts[1]) || exit.end < run.start)
    ? "estado_de_salida"
    : undefined;
}

function doesNothing(module: Module, code: Outline): boolean {
  return code.kind === "function" &&
    under(bodyOf(code)).every((node) =>
      node.kind !== "throw" && node.kind !== "assert" && (node.kind !== "call" || isHarmless(module, node))
    );
}

function replacesAssertions(module: Module, node: Outline, assertions: readonly Assertion[]): boolean {
  const [first, second, third, fourth] = node.parts;
  if (node.kind === "function") {
    const isMethod = module.ancestorsOf(node)[1]?.kind === "class";
    return (isMethod ? TEST_CASE_METHOD : /^(assert|expect)$/).test(node.text) && module.family !== "go" &&
      (!isMethod || (module.family === "python" && module.ancestorsOf(node)[1].parts[1].parts.length > 0)) &&
      doesNothing(module, node);
  }
  if (node.kind === "assign") {
    if (!ASSERTION_API.test(first.kind === "name" ? first.text : module.pathOf(first))) return false;
    const value = module.valueOf(second);
    if (value.kind !== "function") return /Mock\(\)$|\.fn\(\)$|^Proxy\(\)$/.test(module.pathOf(value));
    const catches = under(value).some((each) => each.kind === "catch" && !canFail(each, assertions));
    return catches || doesNothing(module, value);
  }
  const callee = module.calleeOf(node);
  if (callee === "expect.extend") return second?.parts.some(({ text }) => BUILT_IN_MATCHER.test(text)) ?? false;
  if (!second || !/(^|\.)(setattr|patch|patch\.object|mock\.method|stub|stubGlobal|defineProperty)$/.test(callee)) {
    return false;
  }
  if (callee.endsWith("method") && !fourth) return false;
  return ASSERTION_API.test(second.kind === "string" ? second.text : `${module.pathOf(second)}.${third?.text}`);
}
