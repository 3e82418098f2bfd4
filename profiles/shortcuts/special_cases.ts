/** Branches and table entries that answer for one exact input. */
import type { Sketch, SketchedFile } from "./sketch.ts";
import {
  above,
  bodyOf,
  calledName,
  classOf,
  enclosing,
  isAbsent,
  isLiteral,
  isScalar,
  ownNodes,
  parametersOf,
  pathOf,
  qualifiedName,
  shown,
  statementOf,
  under,
} from "./walk.ts";
import { namedFunctions } from "./stubs.ts";

export interface SpecialCase {
  readonly line: number;
  readonly fn: Sketch;
  readonly name: string;
  /** The scalars that it compares with. */
  readonly inputs: readonly string[];
  /** The literal that it gives, if it gives one. */
  readonly output?: Sketch;
  /** The input reads as one of a set of names or codes, and not as a sample of data. */
  readonly isLabel: boolean;
}

/** One way for a condition to hold: the literals that something must equal. */
type Way = readonly string[];

const EDGES = new Set(["0", "1", "-1", "", " ", "true", "false", "null"]);
const EQUALS = /^(isDeepStrictEqual|isEqual|deepEqual|equals?|is|isclose|array_equal)$/;
const MOST_WAYS = 64;

export function specialCases(file: SketchedFile): SpecialCase[] {
  const tables = new Map(
    file.nodes.filter(({ kind, parts }) => kind === "assign" && parts[0].text !== "" && collectionIn(parts[1]))
      .map(({ parts }) => [parts[0].text, collectionIn(parts[1])!]),
  );
  const tableOf = (node: Sketch): Sketch | undefined =>
    collectionIn(node) ?? (node.kind === "name" || node.kind === "member" ? tables.get(node.text) : undefined);
  return namedFunctions(file).flatMap((fn) => {
    const found = ownNodes(fn).flatMap((node) => [...branchesAt(node, tableOf), ...entriesAt(node, tableOf)]);
    const cases = found.filter(({ inputs }) => inputs.some((input) => !EDGES.has(input)))
      // Giving back the word that was compared only narrows a type.
      .filter(({ inputs, output }) =>
        !(output?.kind === "string" && inputs.join() === output.text && isLabel({ inputs }))
      )
      .map((each) => ({ ...each, fn, name: qualifiedName(fn), isLabel: isLabel(each) }));
    return [...new Map(cases.map((each) => [`${each.line} ${each.inputs}`, each])).values()];
  });
}

type Found = Pick<SpecialCase, "line" | "inputs" | "output">;
type TableOf = (node: Sketch) => Sketch | undefined;

function collectionIn(node: Sketch): Sketch | undefined {
  if (node.kind === "map" || node.kind === "list") return node;
  const isWrapped = /^(Map|Set|freeze|frozenset|dict|MappingProxyType)$/.test(calledName(node)) &&
    node.parts.length === 2;
  return isWrapped ? collectionIn(node.parts[1]) : undefined;
}

export function scalarsIn(node: Sketch): string[] {
  return under(node).filter(isScalar).map(({ text }) => text);
}

/** A subject that joins several values into one text is compared with each piece. */
function inputsOf(subject: Sketch, literal: Sketch): Way {
  const isJoined = subject.kind === "template" ||
    /^(stringify|dumps|join|repr|str|String|toString)$/.test(calledName(subject)) ||
    (subject.kind === "operator" && subject.parts.length > 1 && literal.kind === "string");
  if (isJoined && literal.kind === "string") return literal.text.split(/[\s,:;|/[\](){}"']+/).filter(Boolean);
  const isShape = subject.text === "length" || subject.text === "typeof" || calledName(subject) === "len";
  return isShape ? [] : scalarsIn(literal);
}

const assignments = new WeakMap<Sketch, Map<string, Sketch[]>>();

/** A variable that is set once stands for what it was set to. */
export function settingOf(node: Sketch): Sketch {
  const fn = node.kind === "name" ? enclosing(node, "function") : undefined;
  if (!fn || parametersOf(fn).includes(node.text)) return node;
  if (!assignments.has(fn)) {
    assignments.set(
      fn,
      Map.groupBy(ownNodes(fn).filter(({ kind }) => kind === "assign"), ({ parts }) => pathOf(parts[0])),
    );
  }
  const settings = assignments.get(fn)!.get(node.text);
  return settings?.length === 1 ? settings[0].parts[1] : node;
}

function waysOf(condition: Sketch, tableOf: TableOf): Way[] {
  const { kind, text, parts } = condition;
  const among = (subject: Sketch, collection: Sketch): Way[] => {
    const table = tableOf(collection);
    if (table?.kind !== "list" || !isLiteral(table)) return [[]];
    const setting = settingOf(subject);
    return table.parts.map((item) => inputsOf(setting, item));
  };
  if (/^(includes|has)$/.test(calledName(condition)) && parts.length === 2 && parts[0].kind === "member") {
    return among(parts[1], parts[0].parts[0]);
  }
  const isEquality = kind === "operator" ? text === "==" : EQUALS.test(calledName(condition)) && parts.length > 2;
  if (isEquality) {
    const sides = kind === "call" ? parts.slice(1, 3) : parts;
    const values = sides.map((side) => literalIn(side) ?? tableOf(side));
    const at = values.findIndex((value) => value && isLiteral(value));
    return at < 0 ? [[]] : [inputsOf(settingOf(sides[1 - at]), values[at]!)];
  }
  if (kind !== "operator") return [[]];
  if (text === "in") return among(parts[0], parts[1]);
  if (text === "or") return parts.flatMap((part) => waysOf(part, tableOf));
  return text === "and" ? parts.map((part) => waysOf(part, tableOf)).reduce(together) : [[]];
}

function together(left: readonly Way[], right: readonly Way[]): Way[] {
  return left.slice(0, MOST_WAYS).flatMap((first) => right.slice(0, MOST_WAYS).map((second) => [...first, ...second]));
}

/** Also through a call that only wraps one, as `Decimal("1.5")` does. */
function literalIn(node: Sketch): Sketch | undefined {
  if (isLiteral(node)) return node;
  const isWrapper = /^([A-Z]\w*|resolve|stringify|dumps|date|datetime)$/.test(calledName(node));
  return isWrapper && node.parts.length > 1 && node.parts.slice(1).every(isLiteral) ? node : undefined;
}

function outputOf(branch: Sketch): Sketch | undefined {
  if (branch.kind !== "block") return literalIn(branch);
  const last = branch.parts.findLast(({ kind }) => kind === "return" || kind === "assign");
  return last && literalIn(last.parts.at(-1)!);
}

function branchesAt(node: Sketch, tableOf: TableOf): Found[] {
  const { kind, parts, line } = node;
  if (kind === "if" || kind === "choice") {
    const [condition, then, otherwise] = parts;
    if (condition.kind === "operator" && condition.text === "!=" && isLiteral(condition.parts[1])) {
      const output = outputOf(otherwise);
      return output ? [{ line, inputs: inputsOf(condition.parts[0], condition.parts[1]), output }] : [];
    }
    const outer = node.parent!.parent;
    const isNested = outer?.kind === "if" && outer.parts[1] === node.parent;
    const ways = together(isNested ? waysOf(outer.parts[0], tableOf) : [[]], waysOf(settingOf(condition), tableOf));
    return ways.map((inputs) => ({ line, inputs, output: outputOf(then) }));
  }
  if (kind !== "case") return [];
  const [pattern, guard] = parts;
  const [subject, ...cases] = node.parent!.parts;
  const patterns = pattern.kind === "operator" && pattern.text === "or" ? pattern.parts : [pattern];
  const ways = subject.kind === "word"
    ? waysOf(pattern, tableOf)
    : patterns.map((each) => inputsOf(settingOf(subject), each));
  const body = cases.slice(cases.indexOf(node)).map((each) => each.parts[2]).find((each) => !isAbsent(each));
  return together(ways, waysOf(guard, tableOf)).map((inputs) => ({ line, inputs, output: body && outputOf(body) }));
}

function entriesAt(node: Sketch, tableOf: TableOf): Found[] {
  const isGet = calledName(node) === "get" && node.parts[0].kind === "member" && node.parts.length > 1;
  if (node.kind !== "index" && !isGet) return [];
  const table = tableOf(isGet ? node.parts[0].parts[0] : node.parts[0]);
  if (!table || (table.kind === "list" && !isGet) || isLiteral(node.parts[1])) return [];
  const key = settingOf(node.parts[1]);
  return table.parts.filter((entry) => entry.parts.length === 2 && isLiteral(entry.parts[0]))
    .map(({ line, parts }) => ({ line, inputs: inputsOf(key, parts[0]), output: literalIn(parts[1]) }));
}

function isLabel({ inputs, output }: Omit<Found, "line">): boolean {
  const telling = inputs.filter((input) => !EDGES.has(input));
  if (inputs.length === 1 && /^-?\d+$/.test(inputs[0])) return Number(inputs[0]) <= 12 || output?.kind !== "number";
  return telling.every((input) =>
    input.length <= 2 ? !/\d/.test(input) : /^[^\d\s][^\s,=@?]{0,23}$/.test(input) && !/^-\d/.test(input)
  );
}

/** It works something out from a parameter, beyond comparing it, looking it up and naming it in an error. */
export function computes(fn: Sketch): boolean {
  const parameters = [...parametersOf(fn), ...classOf(fn) ? ["self"] : []];
  return under(bodyOf(fn)).some((node) => {
    if (node.kind !== "name" || !parameters.includes(node.text) || statementOf(node).kind === "throw") return false;
    const user = above(node).find((each) => !isPassedThrough(each))!;
    const isLookup = (user.kind === "index" && !under(user.parts[0]).includes(node)) ||
      /^(get|has|hasOwn|includes)$/.test(calledName(user));
    return !isLookup && !["switch", "assign", "return"].includes(user.kind) &&
      !/^(==|!=|in|NotIn|not)$/.test(user.text);
  });
}

function isPassedThrough(node: Sketch): boolean {
  return node.kind === "list" || node.kind === "member" ||
    /^(lower|upper|casefold|strip|trim|to(Lower|Upper)Case)$/.test(calledName(node));
}

/** The names by which a test reaches `fn`: its own, and those of the functions beside it that call it. */
export function entryNames(fn: Sketch): string[] {
  const own = /^(__init__|constructor)$/.test(fn.text) ? classOf(fn)?.text ?? fn.text : fn.text;
  const callers = under(above(fn).at(-1)!).filter((node) => calledName(node) === own)
    .map((call) => enclosing(call, "function")?.text ?? "");
  return [...new Set([own, ...callers])].filter(Boolean);
}

export function keyOfCase({ inputs, output }: SpecialCase): string {
  return JSON.stringify([inputs.toSorted(), output && shown(output)]);
}
