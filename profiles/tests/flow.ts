/** Assertions that never run, and those whose failure goes nowhere. */
import { type Assertion, canFail } from "./assertions.ts";
import type { Module } from "./module.ts";
import { argumentsOf, bodyOf, decoratorsOf, dotted, type Outline, under } from "./outline.ts";
import type { Flaw } from "./tautologies.ts";
import { isEmptyCollection, truthOf } from "./truth.ts";

const CATCHES_FAILURES = /(^|\.)(AssertionError|Exception|BaseException|failureException)$/;
const HARMLESS_CALL =
  /^(print|repr|str|String|type|e?println|(console|log|logger|logging|warnings|traceback|time|JSON|fmt)\.\w+|\w+\.(diagnostic|Logf?|skip|skipTest|xfail|todo)|(pytest|sys\.std(err|out))\.(skip|xfail|write))$/;

/** It only logs, waits or skips. */
export function isHarmless(module: Module, call: Outline): boolean {
  return HARMLESS_CALL.test(module.calleeOf(call));
}

/** Each ancestor of the node, with its child on the way down. */
function stepsUp(module: Module, node: Outline): Array<[outer: Outline, inner: Outline]> {
  const ancestors = module.ancestorsOf(node);
  return ancestors.map((outer, i) => [outer, ancestors[i - 1] ?? node]);
}

export function unreachableIn(module: Module, { node, subject, operator }: Assertion): Flaw | undefined {
  // A failure that is placed where the test must never get is meant to be unreachable.
  const isFailure = subject
    ? !operator && truthOf(module, subject) === false
    : /fail|panic|fatal|error|unreachable|^$/i.test(dotted(node));
  if (isFailure) return undefined;
  for (const [outer, inner] of stepsUp(module, node)) {
    const form = obstacleIn(module, outer, inner);
    if (form) return { form };
  }
}

function obstacleIn(module: Module, outer: Outline, inner: Outline): string | undefined {
  const [first, second] = outer.parts;
  switch (outer.kind) {
    case "block":
      return isAfterLeaving(module, outer, inner) ? "tras_salir" : undefined;
    case "if":
    case "while":
      if (inner === first || (outer.kind === "while" && inner !== second)) return undefined;
      return truthOf(module, first) === (inner !== second) ? "condicion_falsa" : undefined;
    case "operator":
      return /^(&&|\|\|)$/.test(outer.text) && inner !== first && truthOf(module, first) === (outer.text === "||")
        ? "condicion_falsa"
        : undefined;
    case "for":
      return inner === outer.parts[2] && isEmptyCollection(module, second) ? "bucle_vacio" : undefined;
    case "call":
      return visitsNothing(module, first, inner) ? "bucle_vacio" : undefined;
    case "function":
      return isNeverCalled(module, outer) ? "nunca_llamada" : undefined;
  }
}

function isAfterLeaving(module: Module, block: Outline, inner: Outline): boolean {
  const isHoisted = inner.kind === "function" && module.family !== "python";
  const earlier = isHoisted ? [] : block.parts.slice(0, block.parts.indexOf(inner));
  return earlier.some((statement) => alwaysLeaves(module, statement));
}

function visitsNothing(module: Module, callee: Outline, given: Outline): boolean {
  return given.kind === "function" && /^(forEach|map)$/.test(callee.text) && callee.kind === "member" &&
    isEmptyCollection(module, callee.parts[0]);
}

function alwaysLeaves(module: Module, statement: Outline): boolean {
  const { kind, parts } = statement;
  if (kind === "return" || kind === "jump") return true;
  if (kind === "block") return parts.some((part) => alwaysLeaves(module, part));
  if (kind !== "if") return false;
  const [ifTrue, ifFalse] = [parts[1], parts[2]].map((branch) => alwaysLeaves(module, branch));
  if (ifTrue === ifFalse) return ifTrue;
  return truthOf(module, parts[0]) === ifTrue;
}

/** Only a function inside another one, since any other may be called from another file. */
function isNeverCalled(module: Module, definition: Outline): boolean {
  const [holder, further] = module.ancestorsOf(definition);
  const scope = module.functionOf(definition);
  if (!scope || decoratorsOf(definition).length > 0 || further.kind === "class") return false;
  const target = holder.kind === "assign" && holder.parts[0].kind === "name" ? holder.parts[0] : undefined;
  if (target ? holder.text !== "declare" && module.family === "script" : holder.kind !== "block") return false;
  const name = target?.text ?? definition.text;
  return !under(scope).some((node) => node.kind === "name" && node.text === name && node !== target);
}

export function swallowedIn(module: Module, { node }: Assertion, all: readonly Assertion[]): Flaw | undefined {
  for (const [outer, inner] of stepsUp(module, node)) {
    // A named function's failures go to whoever calls it.
    if (outer.kind === "function" && outer.text !== "") return undefined;
    const flaw = outer.kind === "try"
      ? swallowedByTry(module, outer, inner, all)
      : outer.kind === "with" && inner === outer.parts[1]
      ? outer.parts[0].parts.map((manager) => swallowedByManager(module, manager)).find(Boolean)
      : outer.kind === "call" && outer !== node
      ? swallowedByCall(module, outer, inner, all)
      : undefined;
    if (flaw) return flaw;
  }
}

function swallowedByTry(module: Module, attempt: Outline, inner: Outline, all: readonly Assertion[]): Flaw | undefined {
  const [body, , last, ...handlers] = attempt.parts;
  if (inner !== last && last.parts.some(({ kind }) => kind === "return")) return { form: "finally" };
  const handler = handlers.find(({ parts: [types] }) =>
    types.parts.length === 0 || types.parts.some((type) => CATCHES_FAILURES.test(dotted(type)))
  );
  if (inner !== body || !handler || canFail(handler, all)) return undefined;
  const isRetry = module.ancestorsOf(attempt).some(({ kind }) => kind === "for" || kind === "while") &&
    under(attempt).some(({ kind, text }) => kind === "return" || (kind === "jump" && text === "break"));
  return isRetry ? undefined : quietness(module, "catch", handler.parts[1], handler.text);
}

/** A handler that passes the error on reports it. One that does other work may report it in its own way. */
function quietness(module: Module, form: string, body: Outline, error: string): Flaw | undefined {
  const nodes = under(body, (node) => !isHarmless(module, node)).filter((node) => !isHarmless(module, node));
  const works = nodes.some(({ kind, parts }) =>
    kind === "call" || kind === "assign" || (kind === "return" && parts[0]?.text === "false")
  );
  if (works && nodes.some(({ kind, text }) => kind === "name" && text === error)) return undefined;
  return { form, isDoubtful: works };
}

function swallowedByManager(module: Module, manager: Outline): Flaw | undefined {
  const callee = module.calleeOf(manager);
  if (!argumentsOf(manager).flatMap((each) => under(each)).some((type) => CATCHES_FAILURES.test(dotted(type)))) {
    return undefined;
  }
  if (callee === "contextlib.suppress") return { form: "suppress" };
  return /raises$/i.test(callee) ? { form: "esperada", isDoubtful: true } : undefined;
}

function swallowedByCall(module: Module, call: Outline, inner: Outline, all: readonly Assertion[]): Flaw | undefined {
  const [callee, given] = call.parts;
  if (inner === callee && callee.text === "catch" && given) {
    const handler = module.valueOf(given);
    if (handler.kind !== "function") return /^console\.|^noop$/.test(dotted(given)) ? { form: "catch" } : undefined;
    return canFail(handler, all)
      ? undefined
      : quietness(module, "catch", bodyOf(handler), handler.parts[1].parts[0]?.text);
  }
  if (inner === callee) return undefined;
  const name = module.calleeOf(call);
  if (/^assert\.(throws|rejects)$|^assert(Throws|Rejects)$/.test(name) && inner === given) {
    return { form: "esperada", isDoubtful: true };
  }
  if (!/\bcatch_unwind$|^Promise\.allSettled$/.test(name)) return undefined;
  const outer = module.ancestorsOf(call).find(({ kind }) => kind !== "await")!;
  const isDropped = outer.kind === "block" || outer.text === "ok" ||
    (outer.kind === "assign" && outer.parts[0].text.startsWith("_"));
  return isDropped ? { form: "catch" } : undefined;
}
