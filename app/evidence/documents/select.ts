/** The values that a JSONPath (RFC 9535) picks from a document, each with its line and the way to it. */
import { jsonpath, type JSONValue } from "json-p3";
import { Fault, type Message } from "../../../core/diagnostic.ts";
import { nearest } from "../../../core/suggest.ts";
import type { Json } from "../../../core/value.ts";
import type { Parsed } from "../reader.ts";
import type { Parent, Step } from "./lines.ts";
import { messages } from "./messages.ts";
import { childOf, type Found, itemsOf, pathTo } from "./found.ts";

type Segment = jsonpath.JSONPathSegment;
type Condition = jsonpath.expressions.FilterExpression;

const { FilterSelector, NameSelector, WildcardSelector } = jsonpath.selectors;
const { BooleanLiteral, FilterQuery, InfixExpression, LogicalExpression, NumberLiteral, PrefixExpression } =
  jsonpath.expressions;

/** Documents are held to the limit on nesting as they are read. */
const environment = new jsonpath.JSONPathEnvironment({ maxRecursionDepth: Infinity });

export class Selector {
  /** For when it picks nothing: a name that it spells is close to one that some document has there. */
  hint?: Message;
  readonly #segments: readonly Segment[];
  readonly #plainValues = new WeakMap<Parent, JSONValue>();

  constructor(readonly text: string) {
    this.#segments = segmentsOf(text);
  }

  /** In the standard's order. A list stands for its items, and no place comes twice. */
  pick(root: Found, parsed: Parsed): Found[] {
    let found = [root];
    for (const segment of this.#segments) found = found.flatMap((each) => this.#step(segment, each, root, parsed));
    const rows = found.flatMap((each) => Array.isArray(each.value) ? itemsOf(each, parsed) : [each]);
    const mayRepeat = this.#segments.some((segment) => isDescent(segment) || segment.selectors.length > 1);
    return mayRepeat ? [...new Map(rows.map((row) => [JSON.stringify(pathTo(row)), row])).values()] : rows;
  }

  /** By the standard a text is neither equal to a number nor more than one, so such a filter would pick nothing. */
  refuseNonText(): void {
    const [literal] = conditionsIn(this.#segments).flatMap(nonTextLiterals);
    if (literal) throw new Fault(messages.filterOnText(this.text, literal.toString()));
  }

  /**
   * Where a name may repeat, as an XML element's does, one value and a list of several must answer the same selector.
   * So a step by name goes through the list, and a step by position or filter sees a lone value as a list of one.
   */
  #step(segment: Segment, from: Found, root: Found, parsed: Parsed): Found[] {
    const mayRepeat = from.parent !== undefined && !isDescent(segment) &&
      parsed.repeats?.has(from.parent.value as Parent, from.step!);
    if (mayRepeat && this.#isByName(segment) && Array.isArray(from.value)) {
      return itemsOf(from, parsed).flatMap((item) => this.#step(segment, item, root, parsed));
    }
    if (mayRepeat && !this.#isByName(segment) && !Array.isArray(from.value)) {
      return this.#paths(segment, [from.value], root).map(() => ({ ...from, keys: [...from.keys, 0] }));
    }
    const paths = this.#paths(segment, from.value, root);
    if (paths.length === 0) this.#noteNearMiss(segment, from.value);
    const isOpen = segment.selectors.length > 1 || !(segment.selectors[0] instanceof NameSelector);
    return paths.map((path) => {
      const found = path.reduce((parent, step) => childOf(parent, step, parsed), from);
      return isOpen ? { ...found, keys: [...from.keys, path.at(-1)!] } : found;
    });
  }

  #paths(segment: Segment, value: Json, root: Found): Step[][] {
    const start = new jsonpath.JSONPathNode(this.#plain(value), [], this.#plain(root.value));
    return Array.from(segment.lazyResolve([start]), ({ location }) => location);
  }

  #isByName({ selectors: [first] }: Segment): boolean {
    return first instanceof NameSelector ||
      (first instanceof WildcardSelector && this.text[first.token.index - 1] === ".");
  }

  #noteNearMiss({ selectors: [first] }: Segment, value: Json): void {
    if (this.hint || !(first instanceof NameSelector) || !(value instanceof Map)) return;
    const meant = nearest(first.name, value.keys());
    if (meant !== undefined) this.hint = messages.nearMiss(this.text, first.name, meant);
  }

  /** The library reads plain objects and doubles. The rows are taken from the exact values. */
  #plain(value: Json): JSONValue {
    if (typeof value === "bigint") return Number(value);
    if (typeof value !== "object" || value === null) return value;
    const plain = this.#plainValues.get(value) ??
      (Array.isArray(value)
        ? value.map((item) => this.#plain(item))
        : Object.fromEntries([...value].map(([name, member]) => [name, this.#plain(member)])));
    this.#plainValues.set(value, plain);
    return plain;
  }
}

function conditionsIn(segments: readonly Segment[]): Condition[] {
  return segments.flatMap(({ selectors }) => selectors).flatMap((each) =>
    each instanceof FilterSelector ? each.expression : []
  );
}

/** The numbers and booleans that a document's values are compared with. A `length` or a `count` is a number already. */
function nonTextLiterals(condition: Condition): Condition[] {
  if (condition instanceof LogicalExpression) return nonTextLiterals(condition.expression);
  if (condition instanceof PrefixExpression) return nonTextLiterals(condition.right);
  if (condition instanceof FilterQuery) return conditionsIn(condition.path.segments).flatMap(nonTextLiterals);
  if (!(condition instanceof InfixExpression)) return [];
  const sides = [condition.left, condition.right];
  const literals = sides.filter((side) => side instanceof NumberLiteral || side instanceof BooleanLiteral);
  const isOfValue = literals.length > 0 && sides.some((side) => side instanceof FilterQuery);
  return isOfValue ? literals : sides.flatMap(nonTextLiterals);
}

export function segmentsOf(selector: string): Segment[] {
  try {
    return environment.compile(selector).segments;
  } catch (error) {
    if (!(error instanceof jsonpath.JSONPathError)) throw error;
    throw new Fault(messages.badSelector(selector, error.message.replace(/ \('.*':\d+\)$/s, "")));
  }
}

export function isDescent(segment: Segment): boolean {
  return segment.token.kind === jsonpath.TokenKind.DDOT;
}
