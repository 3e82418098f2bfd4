/** Assertions on what a mock returns, where the code under test never runs. */
import type { Assertion } from "./assertions.ts";
import type { Module } from "./module.ts";
import { argumentsOf, dotted, keywordOf, type Outline, under } from "./outline.ts";

/** Something that is swapped for a stand-in. */
export interface Replacement {
  readonly node: Outline;
  /** As written in the test, or for Python's `patch` its full path. For `vi.mock`, the module. */
  readonly target: string;
}

const MAKES_MOCK =
  /(^|\.)((Async|Magic)?Mock|create_autospec)\(\)$|^(vi|jest|(\w+\.)?mock)\.fn\(\)|^sinon\.(stub|fake)\b/;
const SETS_ANSWER = /^(mock(Return|Resolved)Value|mockImplementation)(Once)?$/;
const PATCHES = /(^|\.)patch(\.object)?$|(^|\.)setattr$|(^|\.)mock\.method$|^sinon\.(stub|replace)$|^stub$/;

export function replacementsIn(module: Module): Replacement[] {
  return module.nodes.flatMap((node) => {
    const target = node.kind === "call" ? patched(module, node) : overwritten(module, node);
    return target ? [{ node, target }] : [];
  });
}

function overwritten(module: Module, node: Outline): string | undefined {
  const isImported = (name: string): boolean =>
    module.bindingsIn(module.root).get(name)?.some(({ by }) => by.kind === "import") ?? false;
  if (node.kind === "function") {
    const [holder, further] = module.ancestorsOf(node);
    return holder.kind === "block" && further?.kind !== "class" && isImported(node.text) ? node.text : undefined;
  }
  if (node.kind !== "assign") return undefined;
  const [target, value] = node.parts;
  const name = dotted(target);
  if (name.endsWith(".return_value")) return dotted(target.parts[0]);
  if (MAKES_MOCK.test(module.pathOf(value)) && value.kind === "call") {
    return callsThrough(module, value) ? undefined : name;
  }
  return value.kind === "function" && isImported(name.split(".")[0]) ? name : undefined;
}

/** A spy, which runs the real function. */
function callsThrough(module: Module, call: Outline): boolean {
  const real = keywordOf(call, "wraps") ?? keywordOf(call, "side_effect");
  if (real) return real.kind !== "list";
  return /\.fn$/.test(module.calleeOf(call)) && argumentsOf(call).some(({ kind }) => kind !== "function");
}

function patched(module: Module, call: Outline): string | undefined {
  const [method] = call.parts;
  const callee = module.calleeOf(call);
  const [first, second, third] = argumentsOf(call);
  if (method.kind === "member" && SETS_ANSWER.test(method.text)) {
    const [mock] = method.parts;
    const [object, key] = argumentsOf(mock);
    if (mock.kind !== "call") return dotted(mock);
    return /spyOn$/.test(module.calleeOf(mock)) && key ? `${dotted(object)}.${key.text}` : object && dotted(object);
  }
  if (/^(vi|jest)\.mock$/.test(callee) && first) {
    const keepsReal = under(call).some(({ text }) => /^(spy|importActual|importOriginal|requireActual)$/.test(text));
    return keepsReal ? undefined : first.text;
  }
  if (!PATCHES.test(callee) || !first || callsThrough(module, call)) return undefined;
  if (first.kind === "string") return first.text;
  return second?.kind === "string" && (third || !callee.endsWith("method"))
    ? `${dotted(first)}.${second.text}`
    : undefined;
}

/** The replacement of the function whose result the assertion checks, if it is in force there. */
export function mockBehind(module: Module, assertion: Assertion, all: readonly Replacement[]): Replacement | undefined {
  if (all.length === 0) return undefined;
  const calls = [assertion.subject, assertion.expected].flatMap((side) => {
    const value = side && module.valueOf(side);
    const call = value?.kind === "await" ? value.parts[0] : value;
    return call?.kind === "call" && !/approx$/.test(dotted(call.parts[0])) ? [call] : [];
  });
  const found = calls.map((call) =>
    all.find((each) => replaces(module, each, call) && isInForce(module, each.node, call))
  );
  return found.every(Boolean) ? found[0] : undefined;
}

function replaces(module: Module, { target }: Replacement, { parts: [callee] }: Outline): boolean {
  if (dotted(callee) === target) return true;
  const name = under(callee).find(({ kind }) => kind === "name");
  const imported = name && module.bindingsOf(name).find(({ by }) => by.kind === "import")?.by;
  if (!imported) return false;
  if (module.family !== "python") return imported.parts[0].text === target;
  // `patch` does not reach a name that was imported before it.
  return module.pathOf(callee) === target && (callee.kind === "member" || module.functionOf(imported) !== undefined);
}

function isInForce(module: Module, replacement: Outline, call: Outline): boolean {
  const [outer, further] = module.ancestorsOf(replacement).filter(({ kind }) => kind !== "assign");
  const scope = further?.kind === "with" && further.parts[0] === outer ? further : module.functionOf(replacement);
  const holder = scope && module.parentOf(scope)!;
  const isSetUp = holder &&
    (/^before(Each|All)?$/.test(module.calleeOf(holder)) || /^(setUp|setup_method)$/.test(scope.text));
  const reach = isSetUp ? module.ancestorsOf(scope).find(({ kind }) => kind === "function" || kind === "class") : scope;
  if (reach && !module.ancestorsOf(call).includes(reach)) return false;
  const isUndone = under(reach ?? replacement).some(({ kind, text, start }) =>
    kind === "member" && /restore|^(undo|stop|stopall)$/i.test(text) && start < call.start && !isSetUp
  );
  return !isUndone && (replacement.start < call.start || !reach);
}
