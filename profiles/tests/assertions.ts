/** The assertions of a file, each reduced to what it claims. */
import type { Module } from "./module.ts";
import { argumentsOf, dotted, type Outline, under } from "./outline.ts";

export interface Assertion {
  readonly node: Outline;
  /** What it checks. With no `operator`, the claim is that this is true. Missing where the claim is not understood. */
  readonly subject?: Outline;
  readonly operator?: string;
  readonly expected?: Outline;
  /** It claims the opposite. */
  readonly isNegated?: boolean;
}

const ASSERTING = {
  python:
    /(^|\.)_*(assert|verify_|check_|expect_)\w*$|^(self|pytest)\.fail\w*$|^pytest\.(raises|warns|deprecated_call)$/,
  script:
    /^(chai\.|\w+\.)?assert(\.\w+)*$|(^|\.)(assert|expect|verify|check)[A-Z]\w*$|^(done\.)?fail$|^t\.(is|not|true|false|truthy|falsy|ok|notOk|fail|pass|like|same|match|regex|snapshot|\w*[eE]quals?|\w*[tT]hrows\w*|rejects)$/,
  go:
    /^(t|b|f|tb|tt)\.(Error|Fatal|Fail)(f|Now)?$|^(assert|require|is|qt)\.(?!New$)|^(s|suite)\.(Require\(\)\.\w+|Equal|True|False|NoError)$|^(assert|check|verify|expect|must)[A-Z]/,
  rust: /(^|\.)((debug_|prop_)?assert\w*|panic|unreachable|check\w*|unwrap_err|expect_err)$/,
};
const EXPECT = /^(chai\.|\w+\.)?(expect(\.soft|\.poll)?|expectTypeOf)$/;
/** By the name of a matcher or an assertion, in lower case and without its prefix. */
const OPERATORS: ReadonlyArray<[RegExp, string]> = [
  [/^(is|be|same)$/, "==="],
  [
    /^(deep|strict|deepstrict|almost|dict|list|tuple|set|sequence|count|multiline|array)?(equals?|eql?)$|^(closeto|allclose|matchobject|equalvalues)$/,
    "==",
  ],
  [/^(not(deep|strict|deepstrict)?equals?|ne|isnot)$/, "!="],
  [/^(greater(than)?(or)?equal|least)$/, ">="],
  [/^(greater(than)?|above)$/, ">"],
  [/^(less(than)?(or)?equal|most)$/, "<="],
  [/^(less(than)?|below)$/, "<"],
];

export function assertionsIn(module: Module): Assertion[] {
  return module.nodes.flatMap((node): Assertion[] => {
    if (node.kind === "assert") return [claimOf(node, node.parts[0])];
    if (node.kind === "throw") return isFailure(module, node) ? [guardedFailure(module, node)] : [];
    if (node.kind === "member" && node.text === "should") return [{ node: chainOf(module, node) }];
    const callee = module.calleeOf(node);
    if (callee === "") return [];
    if (module.family === "script" && EXPECT.test(callee)) return [expectation(module, node)];
    return ASSERTING[module.family].test(callee) ? [asserted(module, node, callee)] : [];
  });
}

/** A `throw` that is how the test fails, unlike that of a stand-in which the test hands to the code. */
function isFailure(module: Module, { parts: [error] }: Outline): boolean {
  return error !== undefined && module.family === "python" && /^AssertionError/.test(dotted(error));
}

function claimOf(node: Outline, condition: Outline, isNegated = false): Assertion {
  const { kind, text, parts } = condition;
  if (kind === "not") return claimOf(node, parts[0], !isNegated);
  if (kind !== "operator" || parts.length !== 2 || !/^([=!]==?|[<>]=?|in)$/.test(text)) {
    return { node, subject: condition, isNegated };
  }
  const isFlipped = isNegated && text.startsWith("!");
  const operator = isFlipped ? text.replace("!", "=") : text;
  return { node, subject: parts[0], operator, expected: parts[1], isNegated: isNegated && !isFlipped };
}

/** `if got != want { t.Error(…) }` claims that its condition is false. */
function guardedFailure(module: Module, node: Outline): Assertion {
  const [block, guard] = module.ancestorsOf(node);
  return guard?.kind === "if" && guard.parts[1] === block ? claimOf(guard, guard.parts[0], true) : { node };
}

/** The whole of `start.a.b(…)`. */
function chainOf(module: Module, start: Outline): Outline {
  const outer = module.parentOf(start)!;
  return (outer.kind === "member" || outer.kind === "call") && outer.parts[0] === start &&
      !/^(catch|then|finally)$/.test(outer.text)
    ? chainOf(module, outer)
    : start;
}

function expectation(module: Module, call: Outline): Assertion {
  const node = chainOf(module, call);
  const words = dotted(node).replaceAll("()", "").split(".");
  const matcher = words.at(-1)!.replace(/^to(Be(?=.))?/, "").toLowerCase();
  const given = [...argumentsOf(call).slice(0, 1), ...node === call ? [] : argumentsOf(node)];
  return byName(node, matcher, given, words.includes("not"));
}

function asserted(module: Module, node: Outline, callee: string): Assertion {
  if (/(^|\.)(fail|panic|(Error|Fatal|Fail)(f|Now)?)$/.test(callee) && !/^(assert|require)\.Error/.test(callee)) {
    return guardedFailure(module, node);
  }
  const name = callee.split(".").at(-1)!.toLowerCase().replace(/^assert|_/g, "");
  const given = argumentsOf(node).slice(module.family === "go" && /^(assert|require)\./.test(callee) ? 1 : 0);
  return byName(node, name, given, false);
}

function byName(node: Outline, name: string, [subject, expected]: readonly Outline[], isNegated: boolean): Assertion {
  if (!subject) return { node };
  if (/^(|ok|true|truthy|istrue)$/.test(name)) return claimOf(node, subject, isNegated);
  if (/^(false|falsy|notok|isfalse)$/.test(name)) return claimOf(node, subject, !isNegated);
  const operator = OPERATORS.find(([pattern]) => pattern.test(name))?.[1];
  return { node, subject, operator: operator && expected ? operator : name, expected, isNegated };
}

/** Whether running it can fail a test. */
export function canFail(code: Outline, assertions: readonly Assertion[]): boolean {
  return assertions.some(({ node }) => node.start >= code.start && node.end <= code.end) ||
    under(code).some(({ kind }) => kind === "throw");
}
