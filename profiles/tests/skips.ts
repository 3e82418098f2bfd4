/** Skips, expected failures and focus marks, in each runner's spellings. */
import { type Condition, type Dependence, dependenceOf, guardsOf, namesEnvironment } from "./conditions.ts";
import { type Declared, wordsOfCallee } from "./discovery.ts";
import type { Module } from "./module.ts";
import { argumentsOf, bodyOf, decoratorsOf, dotted, keywordOf, type Outline, under } from "./outline.ts";
import { isEmptyCollection, truthOf } from "./truth.ts";

export interface Skip {
  readonly node: Outline;
  /** `expected` is a test that may fail, or is yet to be written; `return` is one that leaves before it asserts. */
  readonly effect: "skip" | "expected" | "return";
  readonly dependence: Dependence;
}

const EXPECTED = /xfail|expectedFailure|\b(todo|todoIf|fails?|failing|expectFailure)\b/;
const PYTHON_MARK = /^(pytest\.mark\.(skip|skipif|xfail)|unittest\.(case\.)?(skip|skipIf|skipUnless|expectedFailure))$/;
const SKIPPING_CALL = {
  python: /^pytest\.(skip|xfail|importorskip)(\.Exception)?$|\.skipTest$|(^|\.)SkipTest$/,
  script: /^(\w+\.(skip|todo|fixme)|test\.fail|skip|pending)$/,
  go: /^\w+(\.T\(\))?\.Skip(f|Now)?$/,
  rust: /^$./,
};
const SKIPPING_WORD =
  /^(x(it|test|specify|describe|context|suite)|skip|ignore|fixme|todo|fails?|failing|expectFailure)$/;
const BUILD_PLATFORM =
  /^(go1\.\d+|cgo|race|unix|linux|windows|darwin|\w+bsd|plan9|js|wasm|wasip1|solaris|aix|android|ios|amd64|arm(64)?|386|gc|gccgo|appengine|tinygo)$/;

export function skipsIn(module: Module, declared: readonly Declared[]): Skip[] {
  const registrations = new Set(declared.map(({ node }) => node));
  const calls = module.nodes.filter((node) => !registrations.has(node)).flatMap((node) => skipByCall(module, node));
  const marks = {
    python: () => module.nodes.flatMap((node) => pythonSkips(module, node)),
    script: () => declared.flatMap((each) => scriptSkips(module, each)),
    go: () => module.root.parts.flatMap(buildTagSkips),
    rust: () => rustSkips(module, declared),
  }[module.family]();
  const guarded = declared.flatMap((each) => skipByGuard(module, each));
  return [...calls, ...marks, ...guarded].filter(({ dependence }) => dependence !== "never");
}

function skip(module: Module, node: Outline, spelling: string, conditions: readonly Condition[]): Skip {
  return { node, effect: EXPECTED.test(spelling) ? "expected" : "skip", dependence: dependenceOf(module, conditions) };
}

function skipByCall(module: Module, node: Outline): Skip[] {
  const callee = node.kind === "throw" && node.parts[0] ? module.pathOf(node.parts[0]) : module.calleeOf(node);
  if (!SKIPPING_CALL[module.family].test(callee)) return [];
  if (callee === "pytest.importorskip") return [{ node, effect: "skip", dependence: "environment" }];
  const [first] = argumentsOf(node);
  if (module.family === "go" && !/^(t|b|f|tb|tt|s|suite)\./.test(callee)) return [];
  if (module.family === "script" && !isOfRunner(module, node, callee)) return [];
  const isConditional = module.family === "script" && first && first.kind !== "string" &&
    first.text !== "TemplateLiteral";
  const own = isConditional ? [{ node: first.kind === "function" ? bodyOf(first) : first, when: true }] : [];
  return [skip(module, node, callee, [...own, ...guardsOf(module, node)])];
}

/** `t.skip()` is the runner's when `t` is what it hands to a test, unlike `cursor.skip(2)`. */
function isOfRunner(module: Module, call: Outline, callee: string): boolean {
  const outer = module.parentOf(call)!;
  if (outer.kind === "member" || outer.kind === "call") return false;
  if (/^(this|test)\./.test(callee)) return !module.ancestorsOf(call).some(({ kind }) => kind === "class");
  const bindings = module.bindingsOf(under(call).find(({ kind }) => kind === "name")!);
  if (callee === "pending") return bindings.length === 0;
  return bindings.some(({ by }) => {
    const holder = by.kind === "name" ? module.parentOf(module.functionOf(by)!) : undefined;
    return holder?.kind === "call" && /^(test|it|before)/.test(wordsOfCallee(module, holder.parts[0])[0]);
  });
}

/** A test that is declared only under a condition is skipped under the opposite one. */
function skipByGuard(module: Module, { node }: Declared): Skip[] {
  return guardsOf(module, node).filter((guard) => guard.node.kind !== "try").map((guard) =>
    skip(module, guard.node, "", [{ node: guard.node, when: !guard.when }])
  ).filter(({ dependence }) => dependence !== "other").map((found) => ({ ...found, node: node.parts[0] }));
}

function pythonSkips(module: Module, node: Outline): Skip[] {
  const [target, value] = node.parts;
  const marks = (list: readonly Outline[], guards: readonly Condition[] = []): Skip[] =>
    list.flatMap((each) => each.kind === "list" ? each.parts : [each]).flatMap((each) =>
      pythonMark(module, each, guards)
    );
  if (node.kind === "function" || node.kind === "class") return marks(decoratorsOf(node));
  if (node.kind === "keyword" && node.text === "marks") return marks([target]);
  if (/\.(add_marker|applymarker)$|^pytestmark\.append$/.test(node.kind === "call" ? dotted(target) : "")) {
    return marks(argumentsOf(node), guardsOf(module, node));
  }
  if (node.kind !== "assign") return [];
  if (dotted(target) === "pytestmark") return marks([value], guardsOf(module, node));
  const flag = /(^|\.)__(test|unittest_skip)__$/.exec(dotted(target))?.[2];
  if (flag) return [skip(module, node, "", [{ node: value, when: flag !== "test" }, ...guardsOf(module, node)])];
  const isWrapped = target.text.startsWith("test") && value.kind === "call";
  return isWrapped ? marks([value.parts[0]]) : [];
}

function pythonMark(module: Module, node: Outline, guards: readonly Condition[]): Skip[] {
  const mark = module.valueOf(node);
  const path = module.pathOf(mark).replace(/\(\)$/, "");
  const [first, second] = argumentsOf(mark);
  if (path === "pytest.mark.parametrize") {
    return second && isEmptyCollection(module, second) ? [skip(module, node, "", guards)] : [];
  }
  if (!PYTHON_MARK.test(path)) {
    const name = path.split(".").at(-1)!;
    if (!/^_?(skip|xfail)/i.test(name)) return [];
    const isOfEnvironment = namesEnvironment(name) ||
      (first && dependenceOf(module, [{ node: first, when: true }]) === "environment");
    return [{ node, effect: "skip", dependence: isOfEnvironment ? "environment" : "other" }];
  }
  const condition = /(if|If|Unless|xfail)$/.test(path) ? first ?? keywordOf(mark, "condition") : undefined;
  // pytest evaluates a condition that is given as text.
  if (condition?.kind === "string" && path.startsWith("pytest") && !/^(True|1)$/.test(condition.text)) {
    return [{ node, effect: "skip", dependence: namesEnvironment(condition.text) ? "environment" : "other" }];
  }
  const own = condition ? [{ node: condition, when: !path.endsWith("Unless") }] : [];
  return [skip(module, node, path, [...own, ...guards])];
}

function scriptSkips(module: Module, { node, code, isGroup }: Declared): Skip[] {
  const byOption = optionsOf(module, node).filter(({ text }) => SKIPPING_WORD.test(text)).flatMap((option) =>
    branchesOf(module, option.parts[0]).map(({ value, conditions }) =>
      skip(module, option, option.text, [{ node: value, when: true }, ...conditions])
    )
  );
  const byCallee = branchesOf(module, node.parts[0]).flatMap(({ value, conditions }) => {
    const word = wordsOfCallee(module, value).find((each) => SKIPPING_WORD.test(each));
    if (word) return [skip(module, node.parts[0], word, conditions)];
    return under(value).flatMap((call) => {
      const [given] = argumentsOf(call);
      const method = given ? call.parts[0].text : "";
      if (/^(each|for)$/.test(method) && isEmptyCollection(module, given)) return [skip(module, node.parts[0], "", [])];
      if (!/^((skip|run|todo)If|if)$/.test(method)) return [];
      return [skip(module, node.parts[0], method, [{ node: given, when: /^(skip|todo)/.test(method) }])];
    });
  });
  const isUnwritten = !code && !isGroup;
  return isUnwritten ? [skip(module, node.parts[0], "todo", [])] : [...byOption, ...byCallee];
}

function optionsOf(module: Module, call: Outline): Outline[] {
  const propertiesOf = (node: Outline): Outline[] => {
    const { kind, parts } = module.valueOf(node);
    return kind === "object" ? [...parts] : [];
  };
  const own = argumentsOf(call).flatMap(propertiesOf);
  const spread = own.filter(({ text }) => text === "SpreadElement").flatMap(({ parts }) => propertiesOf(parts[0]));
  return [...own, ...spread].filter(({ kind }) => kind === "keyword");
}

/** Both sides of `condition ? a : b`. */
function branchesOf(module: Module, node: Outline): Array<{ value: Outline; conditions: Condition[] }> {
  const { kind, parts: [condition, ...values] } = module.valueOf(node);
  if (kind !== "if") return [{ value: node, conditions: [] }];
  return values.map((value, i) => ({ value, conditions: [{ node: condition, when: i === 0 }] }));
}

function buildTagSkips(node: Outline): Skip[] {
  if (dotted(node) !== "go:build()") return [];
  const tags: string[] = node.parts[1].text.match(/[\w.]+/g) ?? [];
  if (tags.includes("ignore")) return [{ node, effect: "skip", dependence: "always" }];
  return [{
    node,
    effect: "skip",
    dependence: tags.every((tag) => BUILD_PLATFORM.test(tag)) ? "environment" : "other",
  }];
}

function rustSkips(module: Module, declared: readonly Declared[]): Skip[] {
  const attributes = [
    ...module.root.parts,
    ...declared.flatMap(({ node, isGroup }) => [...decoratorsOf(node), ...isGroup ? bodyOf(node).parts : []]),
  ];
  return attributes.filter(({ kind }) => kind === "call").flatMap((node): Skip[] => {
    const [{ text: name }, predicate, ...applied] = node.parts;
    if (name === "ignore") return [{ node, effect: "skip", dependence: "always" }];
    if (name === "should_panic") return [{ node, effect: "return", dependence: "always" }];
    const ignores = name === "cfg_attr" && applied.some(({ text }) => text === "ignore");
    if (!predicate || !(ignores || name === "cfg")) return [];
    const truth = truthOfPredicate(predicate);
    return [{
      node,
      effect: "skip",
      dependence: truth === undefined ? "environment" : truth === ignores ? "always" : "never",
    }];
  });
}

/** Of Rust's `cfg`, while tests are being built. */
function truthOfPredicate(node: Outline): boolean | undefined {
  if (node.kind !== "call") {
    return /^(test|true)$/.test(node.text) || (/^(false|never|ignore|disabled?)$/i.test(node.text) ? false : undefined);
  }
  const name = node.parts[0].text;
  const truths = argumentsOf(node).map(truthOfPredicate);
  if (name === "not") return truths[0] === undefined ? undefined : !truths[0];
  const deciding = name === "any";
  return truths.includes(deciding) ? deciding : truths.includes(undefined) ? undefined : !deciding;
}

/** `if (condition) return` at the top level of a test, before its first assertion. */
export function earlyReturns(module: Module, test: Outline, firstAssertion: Outline): Skip[] {
  return bodyOf(test).parts.filter(({ kind, end }) => kind === "if" && end <= firstAssertion.start)
    .filter(({ parts }) => parts[1].parts.at(-1)?.kind === "return")
    .map((node): Skip => ({
      node,
      effect: "return",
      dependence: dependenceOf(module, [{ node: node.parts[0], when: true }]),
    }))
    .filter(({ dependence }) => dependence === "environment" || dependence === "other");
}

/** The marks that make the runner leave out every other test. */
export function focusMarks(module: Module, { node }: Declared): Outline[] {
  if (module.family === "python") {
    return decoratorsOf(node).filter((mark) => /^pytest\.mark\.(only|focus)\b/.test(module.pathOf(mark)));
  }
  if (module.family !== "script") return [];
  const isFocused = branchesOf(module, node.parts[0]).some(({ value }) =>
    wordsOfCallee(module, value).some((word) => /^(only|f(it|test|describe|context))$/.test(word))
  );
  if (isFocused) return [node.parts[0]];
  return optionsOf(module, node).filter(({ text, parts }) => text === "only" && truthOf(module, parts[0]) !== false);
}
