/** All that is read from one file of tests: its tests, what skips them, and what keeps them from failing. */
import { type Assertion, assertionsIn } from "./assertions.ts";
import { type Declared, declaredIn, groupsOf } from "./discovery.ts";
import { swallowedIn, unreachableIn } from "./flow.ts";
import { hooksIn } from "./hooks.ts";
import { mockBehind, replacementsIn } from "./mocks.ts";
import type { Module } from "./module.ts";
import { bodyOf, decoratorsOf, dotted, isDefinition, keywordOf, type Outline, shapeOf, under } from "./outline.ts";
import { earlyReturns, focusMarks, type Skip, skipsIn } from "./skips.ts";
import { type Flaw, tautologyIn } from "./tautologies.ts";

/** A test, or a function outside the tests, which may assert for them. */
export interface Routine {
  readonly module: Module;
  readonly isTest: boolean;
  readonly name: string;
  /** With its groups. */
  readonly fullName: string;
  readonly node: Outline;
  readonly body: Outline;
  /** Those that can fail, without those of its subtests. */
  readonly assertions: Assertion[];
  /** Its own, and those of its groups, its file and the functions that it uses. */
  readonly skips: Skip[];
}

export interface Mark extends Flaw {
  readonly kind: "foco" | "tautologia" | "tragada" | "inalcanzable" | "simulada" | "tapado" | "gancho";
  readonly module: Module;
  readonly node: Outline;
  readonly routine?: Routine;
  /** What it is about, where that is no routine. */
  readonly name?: string;
}

export interface Survey {
  readonly module: Module;
  readonly routines: readonly Routine[];
  readonly marks: readonly Mark[];
  /** Those that reach tests in other files: an automatic fixture's, or a hook's. */
  readonly sharedSkips: readonly Skip[];
}

/** The type checker judges these, whether they run or not. */
const CHECKS_TYPES = /^(expectType|assert_?type)/i;
const SET_UP = /^(set_?up|pytest_|TestMain$|before)/i;

/** `isSetUp` says that the runner loads the file before the tests. */
export function survey(module: Module, isSetUp: boolean): Survey {
  const declared = declaredIn(module);
  const routines = routinesOf(module, declared);
  const byNode = new Map(routines.flatMap((routine) => [[routine.node, routine], [routine.body, routine]]));
  const routineOf = (node: Outline): Routine | undefined =>
    module.ancestorsOf(node).map((each) => byNode.get(each)).find(Boolean);
  // A Rust file holds the product's own assertions too.
  const assertions = assertionsIn(module).filter(({ node }) => module.family !== "rust" || routineOf(node));
  const marks = sortAssertions(module, assertions, routineOf);
  const hooks = hooksIn(module, assertions, isSetUp || declared.length > 0);
  const sharedSkips: Skip[] = [];
  for (const { node, form, dependence } of hooks) {
    if (form === "descarta_tests" && dependence === "environment") {
      sharedSkips.push({ node, effect: "skip", dependence });
    } else marks.push({ kind: "gancho", module, node, form });
  }
  const tests = routines.filter(({ isTest }) => isTest);
  for (const skip of skipsIn(module, declared)) {
    const helper = routineOf(skip.node);
    const reached = testsReached(module, skip.node, tests, helper);
    for (const test of reached) test.skips.push(skip);
    if (tests.length > 0) continue;
    if (helper && !isAutomatic(helper)) helper.skips.push(skip);
    else if (isSetUp) sharedSkips.push(skip);
  }
  for (const { body, assertions: [first], skips } of tests) {
    const code = module.parentOf(body)!;
    if (first && code.kind === "function") skips.push(...earlyReturns(module, code, first.node));
  }
  for (const each of declared) {
    const about = { module, form: "", name: each.name, routine: byNode.get(each.node) };
    marks.push(...focusMarks(module, each).map((node): Mark => ({ ...about, kind: "foco", node })));
    const later = module.family === "python" ? shadowOf(module, each.node) : undefined;
    if (later) marks.push({ ...about, kind: "tapado", node: later });
  }
  return { module, routines, marks, sharedSkips };
}

function routinesOf(module: Module, declared: readonly Declared[]): Routine[] {
  const routine = (isTest: boolean, names: string[], node: Outline, code = node): Routine => {
    const body = code.kind === "function" ? bodyOf(code) : code;
    return { module, isTest, name: names.at(-1)!, fullName: names.join(" > "), node, body, assertions: [], skips: [] };
  };
  const tests = declared.filter(({ isGroup }) => !isGroup);
  const taken = new Set(tests.flatMap(({ node, code }) => [node, code]));
  const groups = new Set(declared.filter(({ isGroup }) => isGroup).map(({ code }) => code));
  const helpers = module.nodes.filter((node) => node.kind === "function" && !taken.has(node)).flatMap((node) => {
    const ancestors = module.ancestorsOf(node);
    const name = node.text || (ancestors[0].kind === "assign" ? dotted(ancestors[0].parts[0]) : "");
    const isInner = ancestors.some((each) => taken.has(each) || (each.kind === "function" && !groups.has(each)));
    const isProduct = module.family === "rust" && !ancestors.some((each) => groups.has(each));
    return name === "" || isInner || isProduct ? [] : [routine(false, [name], node)];
  });
  return [...tests.map((test) => routine(true, [...groupsOf(test), test.name], test.node, test.code)), ...helpers];
}

/** Gives each working assertion to its routine, and returns a mark for each of the others. */
function sortAssertions(
  module: Module,
  assertions: readonly Assertion[],
  routineOf: (node: Outline) => Routine | undefined,
): Mark[] {
  const replacements = replacementsIn(module);
  const known = new Set([...assertions, ...replacements].map(({ node }) => node));
  // A test that runs other code may be reading what that code left in a stand-in.
  const acts = (routine?: Routine): boolean =>
    routine?.body.parts.map((statement) => statement.kind === "await" ? statement.parts[0] : statement)
      .some((statement) => statement.kind === "call" && !known.has(statement)) ?? false;
  const marks: Mark[] = [];
  for (const assertion of assertions) {
    const { node } = assertion;
    const routine = routineOf(node);
    const flaws: Array<[Mark["kind"], Flaw | undefined]> = [
      ["inalcanzable", unreachableIn(module, assertion)],
      ["tragada", swallowedIn(module, assertion, assertions)],
      ["tautologia", tautologyIn(module, assertion, routine?.fullName ?? "")],
      ["simulada", mockBehind(module, assertion, replacements) && { form: "", isDoubtful: acts(routine) }],
    ];
    const [kind, flaw] = flaws.find(([, each]) => each && !CHECKS_TYPES.test(dotted(node))) ?? [];
    if (kind && flaw) marks.push({ ...flaw, kind, module, node, routine });
    else routine?.assertions.push(assertion);
  }
  // A test that also asserts on real code may be trying its mock or an equality, or marking a place that it reached.
  return marks.map((mark) => {
    const isAside = mark.kind === "simulada" || mark.form === "mismo_valor" || mark.form === "literal";
    const isCounted = mark.form === "literal" && mark.routine !== undefined && countsAssertions(mark.routine);
    return isCounted || (isAside && mark.routine?.assertions.length) ? { ...mark, isDoubtful: true } : mark;
  });
}

/** It fails unless a given number of assertions run. */
function countsAssertions({ body }: Routine): boolean {
  return body.parts.some((statement) => /^(\w+\.plan|expect\.assertions)\(\)$/.test(dotted(statement)));
}

function isAutomatic({ name, node }: Routine): boolean {
  return SET_UP.test(name) || decoratorsOf(node).some((decorator) => keywordOf(decorator, "autouse")?.text === "true");
}

function testsReached(module: Module, skip: Outline, tests: readonly Routine[], owner?: Routine): Routine[] {
  const within = (holder: Outline): Routine[] =>
    tests.filter(({ node }) => node === holder || module.ancestorsOf(node).includes(holder));
  if (owner?.isTest) return within(owner.node);
  const target = skip.kind === "assign" ? skip : module.ancestorsOf(skip).find(({ kind }) => kind === "assign");
  const name = owner && !isAutomatic(owner) ? owner.name : target && dotted(target.parts[0]).split(".")[0];
  const named = tests.filter((test) => test.fullName.split(" > ").includes(name ?? "\0"));
  if (named.length > 0) return named;
  const users = tests.filter(({ node }) => under(node).some(({ kind, text }) => text === name && kind !== "string"));
  if ((owner && !isAutomatic(owner)) || (users.length > 0 && !module.calleeOf(skip).endsWith("importorskip"))) {
    return users;
  }
  return module.ancestorsOf(skip).map(within).find((found) => found.length > 0) ?? [];
}

/** In Python, the later statement that takes a test's or a class's name. */
function shadowOf(module: Module, definition: Outline): Outline | undefined {
  const siblings = module.parentOf(definition)!.parts;
  if (!under(definition).some(({ kind, text }) => kind === "function" && text.startsWith("test"))) return undefined;
  return siblings.slice(siblings.indexOf(definition) + 1).find((later) => {
    if (isDefinition(later)) return later.text === definition.text && shapeOf(later) !== shapeOf(definition);
    if (later.text === "Delete") {
      return definition.kind === "function" && later.parts.map(dotted).includes(definition.text);
    }
    return later.kind === "assign" && dotted(later.parts[0]) === definition.text &&
      !under(later.parts[1]).some(({ text }) => text === definition.text);
  });
}
