import { unicodeEscape } from "../../core/display.ts";
import { writeJson } from "../../core/json/write.ts";
import type { Json } from "../../core/value.ts";

/** A JSON document of ours. A generator is a list that is written as it is made; a `number` is a float, as ever. */
export type Output = Json | undefined | Iterable<Output> | { readonly [key: string]: Output };

export function count(value: number | undefined): bigint | undefined {
  return value === undefined ? undefined : BigInt(value);
}

/** An ordinary JavaScript object, in which a whole number is an integer. */
export function plainMembers(object: object): Record<string, Output> {
  const plain = (value: unknown): Output =>
    Array.isArray(value)
      ? value.map((item) => plain(item ?? null))
      : typeof value === "object" && value !== null
      ? plainMembers(value)
      : Number.isSafeInteger(value)
      ? BigInt(value as number)
      : value as Output;
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, plain(value)]));
}

/** The pieces of `output`, on one line. Members that are `undefined` are left out. */
export function* jsonPieces(output: Output): Iterable<string> {
  if (typeof output !== "object" || output === null || output instanceof Map) return yield writeJson(output as Json);
  let separator = "";
  if (Symbol.iterator in output) {
    yield "[";
    for (const item of output as Iterable<Output>) {
      yield separator;
      yield* jsonPieces(item);
      separator = ", ";
    }
    return yield "]";
  }
  yield "{";
  for (const [key, member] of Object.entries(output)) {
    if (member === undefined) continue;
    yield `${separator}${JSON.stringify(key)}: `;
    yield* jsonPieces(member);
    separator = ", ";
  }
  yield "}";
}

/** JSON leaves these bare, and a terminal or a CI runner would obey them. Escaped, they are the same value. */
export function harmlessJson(text: string): string {
  return text.replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]|#(?=#\w*\[)/g, unicodeEscape);
}

/** A plain value as the whole output of a verb that gives no verdict. */
export function jsonText(value: unknown, indent?: number): string {
  return `${harmlessJson(JSON.stringify(value, null, indent))}\n`;
}
