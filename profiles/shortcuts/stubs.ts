/** Functions whose answer does not depend on any work. */
import type { Comment, Sketch, SketchedFile } from "./sketch.ts";
import {
  bodyOf,
  classOf,
  isAbsent,
  isLiteral,
  isLogging,
  isWord,
  parametersOf,
  pathOf,
  qualifiedName,
  shown,
  statementOf,
} from "./walk.ts";
import { isConstant, plainValue, reachable, reachableNodes, returnedValues } from "./results.ts";

export interface Stub {
  readonly line: number;
  readonly name: string;
  /** The constant or the parameter that it gives back. */
  readonly result: string;
  readonly gives: "constant" | "input" | "nothing";
  /** It runs other code, and then gives the same answer whatever happened. */
  readonly doesWork: boolean;
  readonly parameters: number;
  /** Its place, name or documentation says that it is there to be replaced, or to do nothing. */
  readonly isHook: boolean;
  readonly hasTodo: boolean;
}

const DECLARATION = /abstract|overload/;
const HOOK_MARK = /override|hook|default|register|dispatch|property|setter|^(get|set|constructor)$/i;
/** These match a name's words, joined by `_`. */
const IDLE_FUNCTION =
  /^(noop|no_op|nop|null|identity|id|always|never|passthrough|constant|define|default)(_|$)|(^|_)(hook|noop|identity)$/;
const HOOK_METHOD = /^(on|before|after|pre|should)_|^post_(init|process|save|load)/;
const IDLE_CLASS =
  /^(null|noop|no|dummy|fake|stub|mock|default|base|abstract|identity|always|never|empty)(_|$)|(^|_)(hooks?|mixin|base)$/;
const HOOK_DOC =
  /overrid|subclass|\bhook\b|no-?op\b|by default|default implementation|does nothing|identity|deprecated/i;
const TODO = /\b(TODO|FIXME|XXX)\b|not (yet )?implemented|placeholder|\bstub\b|for now/i;

/** Those with a name by which other code calls them. */
export function namedFunctions({ nodes }: SketchedFile): Sketch[] {
  return nodes.filter(({ kind, text }) => kind === "function" && text !== "");
}

export function stubOf(fn: Sketch, { comments }: SketchedFile): Stub | undefined {
  const marks = fn.parts[1].parts.map(pathOf);
  if (marks.some((mark) => DECLARATION.test(mark))) return undefined;
  const statements = reachable(bodyOf(fn));
  const doesWork = !statements.every(isIdle);
  const value = doesWork ? soleAnswer(fn) : lastValue(fn, statements);
  if (doesWork && !value) return undefined;
  const parameters = parametersOf(fn);
  const isNothing = !value || isAbsent(value) || isWord(value, "null");
  const isInput = value?.kind === "name" && parameters.includes(value.text);
  if (value && !isInput && !isConstant(value)) return undefined;
  // Saying something is the work of a function that gives nothing back.
  if (isNothing && statements.some(isLogging)) return undefined;
  const prose = [fn.parts[3].text, ...commentsOn(fn, comments)].join("\n");
  return {
    line: fn.line,
    name: qualifiedName(fn),
    result: value ? shown(value) : "null",
    gives: isNothing ? "nothing" : isInput ? "input" : "constant",
    doesWork,
    parameters: parameters.length,
    // A generic function that gives back its input is there for the types.
    isHook: (isInput && marks.includes("generic")) || marks.some((mark) => HOOK_MARK.test(mark)) ||
      isPlacedAsHook(fn) || HOOK_DOC.test(prose),
    hasTodo: TODO.test(prose),
  };
}

/** It returns, logs, names a literal, or only keeps a linter from seeing an unused parameter. */
function isIdle(statement: Sketch): boolean {
  const { kind, text, parts } = statement;
  const isNames = (node: Sketch): boolean =>
    node.kind === "name" || (node.kind === "list" && node.parts.every(isNames));
  if (kind === "assign") {
    return parts[0].kind === "name" && (isLiteral(parts[1]) || parts[0].text === "_" && isNames(parts[1]));
  }
  if (text === "void" || text === "Delete") return parts.every(isNames);
  return kind === "return" || isLogging(statement);
}

function lastValue(fn: Sketch, statements: readonly Sketch[]): Sketch | undefined {
  const last = statements.at(-1);
  return last?.kind === "return" ? plainValue(last.parts[0], reachableNodes(fn)) : undefined;
}

/** `true`, when every way out of the function gives it. */
function soleAnswer(fn: Sketch): Sketch | undefined {
  const last = reachable(bodyOf(fn)).at(-1);
  if (last?.kind !== "return" && last?.kind !== "try") return undefined;
  const values = returnedValues(fn);
  const isSole = values.every((value) => isWord(value, "true"));
  return isSole && !reachableNodes(fn).some(({ kind }) => kind === "throw") ? values[0] : undefined;
}

/** Those inside it, and those that end just above it. */
function commentsOn(fn: Sketch, comments: readonly Comment[]): string[] {
  const texts: string[] = [];
  let first = fn.line;
  for (const { line, text } of comments.filter(({ line }) => line <= fn.lastLine).reverse()) {
    if (line + text.split("\n").length < first) break;
    first = Math.min(first, line);
    texts.push(text);
  }
  return texts;
}

function isPlacedAsHook(fn: Sketch): boolean {
  const owner = classOf(fn);
  const holder = statementOf(fn);
  const isTopLevel = holder.parent!.parent === undefined && (holder === fn || holder === fn.parent);
  if (owner ? owner.parts[0].parts.length > 0 : !isTopLevel) return true;
  if (/^__\w+__$/.test(fn.text) || IDLE_FUNCTION.test(wordsOf(fn))) return true;
  return owner !== undefined && (HOOK_METHOD.test(wordsOf(fn)) || IDLE_CLASS.test(wordsOf(owner)));
}

function wordsOf({ text }: Sketch): string {
  return text.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase().replace(/^_+/, "");
}

/** As one that is declared and not implemented does. */
export function onlyRaises(fn: Sketch): boolean {
  return bodyOf(fn).parts[0]?.kind === "throw";
}
