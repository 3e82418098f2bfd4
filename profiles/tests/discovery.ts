/** Finds the tests of a file and their groups, by each runner's default conventions. */
import type { Module } from "./module.ts";
import { argumentsOf, bodyOf, decoratorsOf, dotted, isDefinition, keywordOf, type Outline, under } from "./outline.ts";

/** A test, or a class, suite or module of tests. */
export interface Declared {
  readonly name: string;
  readonly isGroup: boolean;
  /** The definition, or the call that registers it. */
  readonly node: Outline;
  /** The function or class, or else the expression that gives it. */
  readonly code?: Outline;
  readonly parent?: Declared;
}

type Found = Omit<Declared, "node" | "parent">;

const SCRIPT_TEST = /^[xf]?(test|it|specify)$/;
const SCRIPT_GROUP = /^[xf]?(describe|suite|context)$/;
const MODIFIER =
  /^(skip|only|todo|ignore|fixme|fails?|failing|expectFailure|(skip|run|todo)If|if|each|for|concurrent|sequential|serial|parallel|shuffle|extend|prop|test|it|describe|suite)$/;

/** In source order, each after its parent. */
export function declaredIn(module: Module): Declared[] {
  const find = { python: inPython, script: inScript, go: inGo, rust: inRust }[module.family];
  const declared = new Map<Outline, Declared>();
  for (const node of module.nodes) {
    if (node.kind !== "call" && !isDefinition(node)) continue;
    const parent = module.ancestorsOf(node).map((each) => declared.get(each)).find(Boolean);
    const found = find(module, node, parent);
    if (found) declared.set(node, { ...found, node, parent });
  }
  return [...declared.values()];
}

function inPython(module: Module, node: Outline, parent?: Declared): Found | undefined {
  if (!isDefinition(node) || module.ancestorsOf(node).find(isDefinition) !== parent?.node) return undefined;
  if (parent && !parent.isGroup) return undefined;
  const isGroup = node.kind === "class";
  const isFixture = decoratorsOf(node).some((decorator) => /\bfixture(\(\))?$/.test(module.pathOf(decorator)));
  const isFound = isGroup ? isTestClass(module, node) : node.text.startsWith("test") && !isFixture;
  return isFound ? { name: node.text, isGroup, code: node } : undefined;
}

/** Any base may lead to `TestCase`, and a mixin's tests run in its heirs. */
function isTestClass(module: Module, node: Outline): boolean {
  if (/^Test|Mixin|Base/.test(node.text) || node.parts[1].parts.some(({ text }) => text !== "object")) return true;
  return module.nodes.some(({ kind, parts }) => kind === "class" && parts[1].parts.map(dotted).includes(node.text));
}

/** The words of `test.concurrent.each(…).skip`. A subtest's `t.test` and Deno's `Deno.test` are `test`. */
export function wordsOfCallee(module: Module, callee: Outline): string[] {
  const path = module.pathOf(callee).replaceAll("()", "");
  return path.replace(/^(Deno|QUnit)\.(?=test)/, "").replace(/^\w+\.step$/, "test").replace(/^\w+\.(?=test$)/, "")
    .split(".");
}

function inScript(module: Module, node: Outline, parent?: Declared): Found | undefined {
  if (node.kind !== "call") return undefined;
  const outer = module.parentOf(node)!;
  if (outer.parts[0] === node && (outer.kind === "call" || outer.kind === "member")) return undefined;
  const [first, ...modifiers] = wordsOfCallee(module, node.parts[0]);
  if (!(SCRIPT_TEST.test(first) || SCRIPT_GROUP.test(first))) return undefined;
  if (!modifiers.every((word) => MODIFIER.test(word))) return undefined;
  if (/^(extend|each|for|(skip|run|todo)If|if)$/.test(dotted(node.parts[0]).split(".").at(-1)!)) return undefined;
  const given = argumentsOf(node);
  const options = given.find(({ kind }) => kind === "object");
  const code = (options && keywordOf(options, "fn")) ??
    given.map((each) => module.valueOf(each)).findLast(({ kind }) => kind === "function") ??
    given.slice(1).findLast(({ kind }) => kind === "call" || kind === "name" || kind === "member");
  const title = given[0]?.kind === "object" ? keywordOf(given[0], "name") ?? code : given[0];
  if (!title || (code?.kind !== "function" && !isTitle(title))) return undefined;
  // `pattern.test("text")` is no subtest.
  const isMethod = /^(?!Deno\.|QUnit\.)\w+\.(test|step)$/.test(module.pathOf(node.parts[0]).replaceAll("()", ""));
  if (isMethod && (!code || (!parent && code.kind !== "function"))) return undefined;
  const isGroup = [first, ...modifiers].some((word) => SCRIPT_GROUP.test(word));
  return { name: nameOf(module, title), isGroup, code };
}

function isTitle({ kind, text }: Outline): boolean {
  return kind === "string" || text === "TemplateLiteral";
}

function nameOf(module: Module, title: Outline): string {
  return title.kind === "string" || title.kind === "function" ? title.text : module.written(title);
}

function inGo(module: Module, node: Outline, parent?: Declared): Found | undefined {
  if (node.kind === "function") {
    const isTest = /^(Test|Fuzz)(?![a-z]|Main$)/.test(node.text) && module.source.file.endsWith("_test.go");
    return isTest ? { name: node.text, isGroup: false, code: node } : undefined;
  }
  const [title, code] = argumentsOf(node);
  const isSubtest = parent && code?.kind === "function" && /^\w+\.Run$/.test(dotted(node.parts[0]));
  return isSubtest ? { name: nameOf(module, title), isGroup: false, code } : undefined;
}

function inRust(_module: Module, node: Outline): Found | undefined {
  if (node.kind === "call") return undefined;
  const isGroup = node.kind === "class";
  const isFound = isGroup ? under(bodyOf(node)).some(isRustTest) : isRustTest(node);
  return isFound ? { name: node.text, isGroup, code: node } : undefined;
}

function isRustTest(node: Outline): boolean {
  return node.kind === "function" &&
    decoratorsOf(node).some((attribute) => /(^|[._])(test|rstest|test_case|quickcheck)\(\)$/.test(dotted(attribute)));
}

/** The names of what holds it, outermost first. */
export function groupsOf({ parent }: Declared): string[] {
  return parent ? [...groupsOf(parent), parent.name] : [];
}
