/** Errors that are caught and dropped, and what the code does next. */
import type { Sketch, SketchedFile } from "./sketch.ts";
import {
  above,
  bodyOf,
  calledName,
  enclosing,
  isAbsent,
  isLogging,
  isWord,
  ownNodes,
  parametersOf,
  pathOf,
  qualifiedName,
  shown,
  statementOf,
} from "./walk.ts";
import { plainValue } from "./results.ts";

export interface Swallowed {
  readonly line: number;
  readonly owner: string;
  /** `entry` is a promise outside any function whose handler prints the error. */
  readonly form: "catch" | "suppress" | "promise" | "entry" | "finally";
  readonly isBroad: boolean;
  readonly logs: boolean;
  readonly isInLoop: boolean;
  readonly hasComment: boolean;
  /** It says that all went well, gives the value that it would have given anyway, or just goes on. */
  readonly then: "success" | "value" | "continues";
}

/** A place where errors stop. */
interface Trap {
  readonly form: Swallowed["form"];
  readonly at: Sketch;
  readonly statement: Sketch;
  readonly guarded: readonly Sketch[];
  readonly types: readonly Sketch[];
  readonly handling: readonly Sketch[];
}

const CLEAN_UP =
  /^_*(a?close|unlink|remove|rm|rmdir|rmtree|kill|terminate|cancel|abort|dispose|destroy|disconnect|shutdown|release|clean_?up|tear_?down|stop|rollback|del_|a?exit_|unsubscribe|unregister)/i;
/** These say that there was nothing to do, or steer the program, and are no failure of the work. */
const EXPECTED =
  /(Import|ModuleNotFound|FileExists|Cancelled|Attribute|Key|Index|Lookup|NotImplemented)Error$|Stop\w*Iteration$|Empty$|Interrupt$|Exit$/;
const GOOD_NEWS = /^(ok|okay|success(ful)?|succeeded|done|saved|stored|sent|written|completed?|passed|valid)$/i;

export function swallowedErrors({ nodes, comments }: SketchedFile): Swallowed[] {
  return nodes.flatMap(trapsAt).flatMap((trap): Swallowed[] => {
    const { form, at, types, handling } = trap;
    const fn = enclosing(trap.statement, "function");
    const isBroad = types.length === 0 || types.some((type) => /(^|\.)(Base)?Exception$/.test(pathOf(type)));
    if (!isBroad && types.every((type) => EXPECTED.test(pathOf(type)))) return [];
    const then = handling.every(isInert) && !isCleanUp(trap, fn) ? sequel(trap, fn) : undefined;
    if (!then || (!isBroad && then !== "success")) return [];
    const hasComment = comments.some(({ line, text }) =>
      line >= at.line && line <= at.lastLine && !/^\s*(noqa|nosec|pylint|pragma|type:|eslint|TODO|FIXME)/.test(text)
    );
    const logs = pathOf(at).startsWith("console.") || handling.flatMap(ownNodes).some(isLogging);
    const loop = enclosing(trap.statement, "loop");
    const isInLoop = loop !== undefined && enclosing(loop, "function") === fn;
    return [{ line: at.line, owner: qualifiedName(at), form, isBroad, logs, isInLoop, hasComment, then }];
  });
}

function trapsAt(node: Sketch): Trap[] {
  const { kind, parts } = node;
  if (kind === "try") {
    const [body, otherwise, last, ...handlers] = parts;
    const shared = { statement: node, guarded: [...body.parts, ...otherwise.parts] };
    const exit = last.parts.find((each) => each.kind === "return");
    if (exit) return [{ ...shared, form: "finally", at: exit, types: [], handling: [exit] }];
    return handlers.map((at) => ({
      ...shared,
      form: "catch",
      at,
      types: at.parts[0].parts,
      handling: at.parts[1].parts,
    }));
  }
  if (kind === "with") {
    return parts.filter((each) => calledName(each) === "suppress").map((at) => (
      { form: "suppress", at, statement: node, guarded: parts[0].parts, types: at.parts.slice(1), handling: [] }
    ));
  }
  if (kind !== "call" || parts[0].kind !== "member") return [];
  const handler = parts[0].text === "catch" ? parts[1] : parts[0].text === "then" ? parts[2] : undefined;
  if (!handler || (handler.kind !== "function" && !/^(_\.)?noop$|^console\./.test(pathOf(handler)))) return [];
  const steps = handler.kind === "function" ? bodyOf(handler).parts : [];
  // What the callback returns is the promise's value, and not the function's.
  const handling = steps.flatMap((step) =>
    step.kind !== "return" || isSuccess(step.parts[0]) ? [step] : isNothing(step.parts[0]) ? [] : [step.parts[0]]
  );
  const statement = statementOf(node);
  const isValueUsed = node.parent !== statement.parent && node.parent!.text !== "void" && node.parent!.text !== "then";
  if (isValueUsed && !handling.some(({ kind }) => kind === "return")) return [];
  return [{
    form: promiseForm(statement, handler),
    at: handler,
    statement,
    guarded: [parts[0].parts[0]],
    types: [],
    handling,
  }];
}

function promiseForm(statement: Sketch, handler: Sketch): "entry" | "promise" {
  return !enclosing(statement, "function") && printsError(handler) ? "entry" : "promise";
}

function printsError(handler: Sketch): boolean {
  if (handler.kind !== "function") return pathOf(handler).startsWith("console.");
  const [error] = parametersOf(handler);
  return ownNodes(bodyOf(handler)).filter(isLogging).flatMap(ownNodes)
    .some(({ kind, text }) => kind === "name" && text === error);
}

function isNothing(value: Sketch): boolean {
  return isAbsent(value) || isWord(value, "null") || (value.kind === "operator" && value.text === "void");
}

function isInert(statement: Sketch): boolean {
  const { kind, text, parts } = statement;
  if (kind === "if") return [...parts[1].parts, ...parts[2].parts].every(isInert);
  if (kind === "assign") return parts[0].text === "_" || (GOOD_NEWS.test(parts[0].text) && isWord(parts[1], "true"));
  return kind === "return" || text === "Continue" || text === "void" || isLogging(statement);
}

function isCleanUp({ statement, guarded }: Trap, fn?: Sketch): boolean {
  const isAfterFailure = [statement, ...above(statement)].some((node) =>
    node.kind === "handler" || (node.parent?.kind === "try" && node.parent.parts[2] === node)
  );
  const actions = guarded.flatMap(ownNodes).filter((node) => node.kind === "call" && node.parent!.kind !== "call");
  return isAfterFailure || /^_*(a?close|dispose|destroy|clean_?up|tear_?down|del_|a?exit_)/i.test(fn?.text ?? "") ||
    (actions.length > 0 && CLEAN_UP.test(calledName(actions.at(-1)!)) &&
      actions.every((call) => CLEAN_UP.test(calledName(call)) || call.parent!.kind !== "block"));
}

function isSuccess(value: Sketch): boolean {
  if (value.kind === "string") return GOOD_NEWS.test(value.text);
  if (value.kind === "list") return value.parts.length > 0 && isWord(value.parts[0], "true");
  if (value.kind === "pair") {
    const [key, inner] = value.parts;
    return inner.kind === "word"
      ? GOOD_NEWS.test(key.text) && isSuccess(inner)
      : inner.text === "200" || isSuccess(inner);
  }
  if (value.kind === "map" || value.kind === "call") {
    return value.parts.some((part) => part.kind === "pair" && isSuccess(part));
  }
  return isWord(value, "true");
}

/** The statements that follow `statement` in its function. */
function following(statement: Sketch): Sketch[] {
  const outer = [statement, ...above(statement)];
  const end = outer.findIndex(({ kind }) => kind === "function");
  return outer.slice(0, end < 0 ? undefined : end).filter(({ parent }) => parent?.kind === "block")
    .flatMap((node) => node.parent!.parts.slice(node.parent!.parts.indexOf(node) + 1));
}

/** Nothing when a failure gives another result than success does: that is a fallback. */
function sequel(trap: Trap, fn?: Sketch): Swallowed["then"] | undefined {
  const { form, statement, guarded, handling } = trap;
  const scope = fn ? ownNodes(fn) : [];
  const valueOf = (exit: Sketch): Sketch => plainValue(exit.parts[0], scope);
  const isReturn = ({ kind }: Sketch): boolean => kind === "return";
  const after = following(statement);
  const ownExit = handling.find(isReturn);
  const exit = ownExit ?? after.find(isReturn);
  const onFailure = exit && valueOf(exit);
  if (form === "finally") return isSuccess(onFailure!) ? "success" : "value";
  const ownResults = guarded.flatMap(ownNodes).filter(isReturn);
  const onSuccess = (ownResults.length > 0 || !ownExit ? ownResults : after.filter(isReturn)).map(valueOf);
  if (onFailure && isSuccess(onFailure)) {
    const isCheckedLater = !ownExit && after.slice(0, after.indexOf(exit)).flatMap(ownNodes).some(isReturn);
    const isQuestion = onSuccess.length > 0 && onSuccess.every((value) => isWord(value, "false"));
    if (!isCheckedLater && !isQuestion) return "success";
  }
  if (onSuccess.some((value) => shown(value) !== (onFailure ? shown(onFailure) : "null") || shown(value) === "…")) {
    return undefined;
  }
  if (ownExit && onSuccess.length === 0 && after.length > 0) return undefined;
  return unchangedSequel(trap, onFailure);
}

/** For code whose result is the same whether it fails or not. */
function unchangedSequel({ guarded, handling }: Trap, onFailure?: Sketch): Swallowed["then"] | undefined {
  const inside = guarded.flatMap(ownNodes);
  // What it sets keeps its earlier value, which is the fallback.
  const last = guarded.at(-1);
  const isSetting = last?.kind === "assign" && !handling.some(({ kind }) => kind === "assign");
  const isSearch = inside.some(({ kind, text }) => kind === "import" || (kind === "other" && text === "Break"));
  if (isSetting || isSearch) return undefined;
  if (!onFailure || isNothing(onFailure)) return "continues";
  // A count or a list that the guarded code adds to tells the truth.
  const isTally = onFailure.kind === "name" &&
    inside.some(({ kind, text, parent }) =>
      kind === "name" && text === onFailure.text && (parent!.kind !== "call" || parent!.parts[0].text === text)
    );
  return isTally ? "continues" : "value";
}
